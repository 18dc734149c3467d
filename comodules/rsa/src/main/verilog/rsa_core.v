`default_nettype none
`include "axil.vh"

// Modular exponentiation by the Montgomery ladder: each bit of the exponent costs one product and one
// square, and only picks their addresses. So it takes 2 * BITS * WORDS^2 cycles, whatever the values.
//
//   0x00  WORDS  the 64-bit words in a number, from 10 to 127
//   0x04  BITS   how many of the exponent's bits to take, at least 1
//
// A packet holds four little-endian numbers: 1 and the base, both in Montgomery form, then M (see
// rsa_montgomery.v) and the exponent. The answer is the power, in Montgomery form.
//
// Block RAM has no reset, so a reset starts a wipe of 256 cycles, for which the stream waits.
//
// forgets: yes
module rsa_core (
`include "socket_ports.vh"
);
    localparam [15:0] ADDR_WORDS = 16'h00;
    localparam [15:0] ADDR_BITS  = 16'h04;

    localparam [2:0] LOAD = 3'd0, FETCH_BIT = 3'd1, RUN = 3'd2, DRAIN = 3'd3, READ = 3'd4, SEND = 3'd5;
    localparam [6:0] PART_M = 7'd2, PART_EXPONENT = 7'd3;

    wire        write;
    wire [15:0] write_addr;
    // The registers are narrow.
    /* verilator lint_off UNUSEDSIGNAL */
    wire [31:0] write_data;
    /* verilator lint_on UNUSEDSIGNAL */
    reg  [ 6:0] last_word;
    reg  [12:0] bits;

    reg  [ 2:0] state;
    // While loading, the row counts the packet's four numbers.
    reg  [ 6:0] row, column;
    reg         squaring;
    reg  [12:0] bits_left, bit_at;
    reg         this_bit, next_bit;
    reg  [15:0] exponent_part;

    // A wipe goes on while the reset is held. These start from their initial values instead.
    reg         was_running = 1'b1;
    reg         wipe        = 1'b0;
    reg  [ 7:0] wipe_at     = 8'd0;

    wire [63:0] a_word, b_word, m_word, exponent_word, result_word;
    wire [ 6:0] result_column;
    wire        multiplying, result_valid, result_tag;

    wire        ends_row = column == last_word;
    wire        loading  = s_axis_tvalid && s_axis_tready;
    wire [63:0] incoming = wipe ? 64'd0 : s_axis_tdata;
    wire [ 6:0] load_at  = wipe ? wipe_at[6:0] : column;

    assign s_axis_tready = state == LOAD && !wipe;
    assign m_axis_tvalid = state == SEND;
    assign m_axis_tdata  = state == SEND ? b_word : 64'd0;
    assign m_axis_tlast  = ends_row;
    assign m_axis_tkeep  = 8'hFF;
    assign irq           = 1'b0;

    axil_registers #(.ID("RSA "), .VERSION(1)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_data(32'd0)
    );

    // The ladder's two rungs, in two copies so that both factors can be read at once. A step is
    // rung[!bit] = rung[0] * rung[1], and then rung[bit] = rung[bit] * rung[bit].
    wire        write_rung    = wipe || result_valid || (loading && row < PART_M);
    wire [ 7:0] write_rung_at = wipe ? wipe_at : result_valid ? {result_tag, result_column} : {row[0], column};
    wire [63:0] rung_word     = result_valid && !wipe ? result_word : incoming;

    rsa_memory #(.ADDRESS_BITS(8)) rungs_by_row (
        .clk(clk), .write(write_rung), .write_at(write_rung_at), .write_word(rung_word),
        .read_at({!squaring || this_bit, row}), .read_word(a_word)
    );
    rsa_memory #(.ADDRESS_BITS(8)) rungs_by_column (
        .clk(clk), .write(write_rung), .write_at(write_rung_at), .write_word(rung_word),
        .read_at({squaring && this_bit, column}), .read_word(b_word)
    );
    rsa_memory modulus (
        .clk(clk), .write(wipe || (loading && row == PART_M)), .write_at(load_at), .write_word(incoming),
        .read_at(column), .read_word(m_word)
    );
    rsa_memory exponent (
        .clk(clk), .write(wipe || (loading && row == PART_EXPONENT)), .write_at(load_at), .write_word(incoming),
        .read_at(bit_at[12:6]), .read_word(exponent_word)
    );

    rsa_montgomery montgomery (
        .clk(clk), .resetn(resetn), .wipe(wipe), .wipe_at(wipe_at[6:0]),
        .valid(state == RUN), .column(column), .first_row(row == 0), .last_row(row == last_word),
        .last_column(ends_row), .tag(squaring == this_bit), .a_word(a_word), .b_word(b_word), .m_word(m_word),
        .busy(multiplying), .result_valid(result_valid), .result_column(result_column), .result_tag(result_tag),
        .result_word(result_word)
    );

    always @(posedge clk) begin
        was_running <= resetn;
        wipe        <= (was_running && !resetn) || (wipe && wipe_at != 8'hFF);
        wipe_at     <= wipe && (resetn || !was_running) ? wipe_at + 1'b1 : 8'd0;
    end

    // In two steps, as block RAM answers late. A bit is not needed until a row later.
    always @(posedge clk) begin
        exponent_part <= exponent_word[{bit_at[5:4], 4'd0}+:16];
        next_bit      <= exponent_part[bit_at[3:0]];
    end

    always @(posedge clk)
        if (!resetn) begin
            last_word <= 7'd0;
            bits      <= 13'd0;
        end else if (write) begin
            if (write_addr == ADDR_WORDS) last_word <= write_data[6:0] - 1'b1;
            if (write_addr == ADDR_BITS) bits <= write_data[12:0];
        end

    wire steps     = loading || state == FETCH_BIT || state == RUN || (m_axis_tvalid && m_axis_tready);
    wire ends_pass = ends_row && row == (state == LOAD ? PART_EXPONENT : state == RUN ? last_word : 7'd0);
    wire takes_bit = steps && ends_pass && (state == FETCH_BIT || (state == RUN && squaring));

    always @(posedge clk)
        if (!resetn) begin
            row      <= 7'd0;
            column   <= 7'd0;
            squaring <= 1'b0;
        end else if (steps) begin
            column <= ends_row ? 7'd0 : column + 1'b1;
            if (ends_row) row <= ends_pass ? 7'd0 : row + 1'b1;
            if (ends_pass && state == RUN) squaring <= !squaring;
        end

    always @(posedge clk)
        if (!resetn || state == LOAD) begin
            this_bit  <= 1'b0;
            bits_left <= bits;
            bit_at    <= bits - 1'b1;
        end else if (takes_bit) begin
            this_bit  <= next_bit;
            bits_left <= bits_left - 1'b1;
            bit_at    <= bit_at - 1'b1;
        end

    always @(posedge clk)
        if (!resetn) state <= LOAD;
        else
            case (state)
                LOAD:           if (loading && ends_pass) state <= FETCH_BIT;
                FETCH_BIT, RUN: if (takes_bit) state <= bits_left == 0 ? DRAIN : RUN;
                DRAIN:          if (!multiplying) state <= READ;
                READ:           state <= SEND;
                default:        if (m_axis_tready) state <= ends_row ? LOAD : READ;
            endcase
endmodule
