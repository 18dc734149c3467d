`default_nettype none
`include "axil.vh"

// RC5 with words of 32 bits and 12 rounds, unrolled: a block in every cycle. Rc5Hardware.java has the addresses.
//
// forgets: yes
module rc5_core (
`include "socket_ports.vh"
);
    `include "rc5_registers.vh"

    localparam integer HALVES = WORDS_ROUND_KEYS - 3;

    wire        write, advance;
    wire [15:0] write_addr;
    wire [31:0] write_data;
    // The last word has one bit.
    /* verilator lint_off UNUSEDSIGNAL */
    wire [32*WORDS_ROUND_KEYS-1:0] keys;
    /* verilator lint_on UNUSEDSIGNAL */
    wire [63:0] blocks[0:HALVES];
    reg  [63:0] first, last;

    wire        decrypt = keys[32*(WORDS_ROUND_KEYS-1)];
    wire [63:0] ended   = blocks[HALVES];

    // Decryption begins with the other word, so the two are swapped on the way in and out.
    always @(posedge clk)
        if (advance) begin
            first <= decrypt ? {s_axis_tdata[31:0], s_axis_tdata[63:32]}
                             : {s_axis_tdata[63:32] + keys[63:32], s_axis_tdata[31:0] + keys[31:0]};
            last  <= decrypt ? {ended[31:0] + keys[63:32], ended[63:32] + keys[31:0]} : ended;
        end

    assign blocks[0]    = first;
    assign m_axis_tdata = last;
    assign irq          = 1'b0;

    genvar h;
    generate
        for (h = 0; h < HALVES; h = h + 1) begin : half
            rc5_half_round round (
                .clk(clk), .advance(advance), .decrypt(decrypt), .key(keys[32*(h+2)+:32]),
                .in(blocks[h]), .out(blocks[h+1])
            );
        end
    endgenerate

    stream_pipeline #(.STAGES(2 * HALVES + 2)) pipeline (
        .clk(clk), .resetn(resetn), `SOCKET_HANDSHAKES_PASS, .advance(advance)
    );

    round_keys #(.FIRST(ADDR_ROUND_KEYS), .WORDS(WORDS_ROUND_KEYS)) key_registers (
        .clk(clk), .resetn(resetn), .write(write), .write_addr(write_addr), .write_data(write_data), .keys(keys)
    );

    axil_registers #(.ID(CORE_ID), .VERSION(CORE_VERSION)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_data(32'd0)
    );
endmodule
