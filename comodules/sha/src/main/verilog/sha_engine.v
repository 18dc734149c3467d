`default_nettype none
`include "axil.vh"

// What the SHA cores share: the message schedule's window, the working variables, and the hash.
// It compresses the whole blocks of each packet, a round every cycle and one cycle more for each
// block, and answers with no packet. The driver pads. A core supplies the arithmetic.
//
//   0x00     STATUS  bit 0 is set from a packet's first beat until its last block is in HASH
//   0x40 on  HASH    the chaining value, big-endian, first word first. Write it only between packets.
module sha_engine #(
    parameter [31:0]  ID     = "S256",
    parameter integer WORD   = 32,
    parameter integer WORDS  = 8,
    parameter [6:0]   ROUNDS = 64
) (
    input  wire                  clk,
    input  wire                  resetn,
    `AXIL_SLAVE_PORTS,
    input  wire [          63:0] s_axis_tdata,
    input  wire                  s_axis_tlast,
    input  wire                  s_axis_tvalid,
    output wire                  s_axis_tready,

    // The latest 16 words of the schedule, the newest lowest, and the word that follows from them.
    output reg  [   16*WORD-1:0] window,
    input  wire [      WORD-1:0] next_word,

    // The round of the newest word, and its constant.
    output reg  [           6:0] word_round,
    input  wire [      WORD-1:0] constant,

    // A cycle later: that round, its word plus its constant, and the variables before and after it.
    output reg  [           6:0] round,
    output reg  [      WORD-1:0] addend,
    output reg  [WORDS*WORD-1:0] variables,
    input  wire [WORDS*WORD-1:0] next_variables
);
    localparam integer BITS        = WORDS * WORD;
    localparam [15:0]  ADDR_STATUS = 16'h00;
    localparam [15:0]  ADDR_HASH   = 16'h40;

    wire            write;
    wire [    15:0] write_addr;
    wire [    31:0] write_data;
    reg  [    31:0] read_data;

    reg  [BITS-1:0] hash;
    wire [BITS-1:0] next_hash;
    // The round whose word is due. The step after the last round adds the variables to the hash.
    reg  [     6:0] due;
    reg             word_valid, round_valid, block_ends, in_packet;

    wire [    63:0] beat = {s_axis_tdata[7:0], s_axis_tdata[15:8], s_axis_tdata[23:16], s_axis_tdata[31:24],
                            s_axis_tdata[39:32], s_axis_tdata[47:40], s_axis_tdata[55:48], s_axis_tdata[63:56]};
    wire            reads_message = due < 16;
    wire            ends_beat     = WORD == 64 || due[0];
    wire            steps         = !reads_message || s_axis_tvalid;
    wire            busy          = in_packet || due != 0 || word_valid || round_valid || block_ends;

    assign s_axis_tready = reads_message && ends_beat;

    axil_registers #(.ID(ID), .VERSION(1)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_data(read_data)
    );

    genvar v;
    generate
        for (v = 0; v < WORDS; v = v + 1) begin : variable
            assign next_hash[WORD*v+:WORD] = hash[WORD*v+:WORD] + variables[WORD*v+:WORD];
        end
    endgenerate

    integer read;
    always @* begin
        read_data = {31'd0, s_axi_araddr == ADDR_STATUS && busy};
        for (read = 0; read < BITS / 32; read = read + 1)
            if (s_axi_araddr == ADDR_HASH + {read[13:0], 2'd0}) read_data = hash[BITS-1-32*read-:32];
    end

    always @(posedge clk)
        if (!resetn) begin
            due         <= 7'd0;
            word_round  <= 7'd0;
            round       <= 7'd0;
            addend      <= 0;
            word_valid  <= 1'b0;
            round_valid <= 1'b0;
            block_ends  <= 1'b0;
            in_packet   <= 1'b0;
        end else begin
            if (steps) begin
                due        <= due == ROUNDS ? 7'd0 : due + 1'b1;
                word_round <= due;
            end
            if (s_axis_tvalid && s_axis_tready) in_packet <= !s_axis_tlast;
            word_valid  <= steps;
            round       <= word_round;
            addend      <= window[WORD-1:0] + constant;
            round_valid <= word_valid && word_round != ROUNDS;
            block_ends  <= word_valid && word_round == ROUNDS;
        end

    // Nothing reaches the older words or the hash in the first cycle after a reset, so theirs can be a cycle late.
    wire window_resetn, hash_resetn, variables_resetn;
    branch_register window_reset (.clk(clk), .in(resetn), .out(window_resetn));
    branch_register hash_reset (.clk(clk), .in(resetn), .out(hash_resetn));
    branch_register variables_reset (.clk(clk), .in(resetn), .out(variables_resetn));

    always @(posedge clk) begin
        if (steps)
            window <= {window[15*WORD-1:0], !reads_message ? next_word : ends_beat ? beat[WORD-1:0] : beat[63-:WORD]};
        if (!resetn) window[WORD-1:0] <= 0;
        if (!window_resetn) window[16*WORD-1:WORD] <= 0;
    end

    // Kept apart from the round's sums, which then have a single multiplexer after them.
    wire [BITS-1:0] loaded = block_ends ? next_hash : {BITS / 32{write_data}};

    integer word;
    always @(posedge clk) begin
        if (block_ends || write)
            for (word = 0; word < BITS / 32; word = word + 1)
                if (block_ends || write_addr == ADDR_HASH + {word[13:0], 2'd0}) begin
                    hash[BITS-1-32*word-:32]      <= loaded[BITS-1-32*word-:32];
                    variables[BITS-1-32*word-:32] <= loaded[BITS-1-32*word-:32];
                end
        if (round_valid) variables <= next_variables;
        if (!hash_resetn) hash <= 0;
        if (!variables_resetn) variables <= 0;
    end
endmodule
