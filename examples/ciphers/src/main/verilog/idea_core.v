`default_nettype none
`include "axil.vh"

// IDEA, unrolled: a block in every cycle, through 34 multipliers. IdeaHardware.java has the addresses.
//
// forgets: yes
module idea_core (
`include "socket_ports.vh"
);
    `include "idea_registers.vh"

    localparam integer ROUNDS = 8;

    wire                            write, advance;
    wire [                    15:0] write_addr;
    // Keys have 16 bits.
    /* verilator lint_off UNUSEDSIGNAL */
    wire [                    31:0] write_data;
    /* verilator lint_on UNUSEDSIGNAL */
    wire [16*WORDS_ROUND_KEYS-1:0] keys;
    wire [                    63:0] blocks[0:ROUNDS];
    wire [                    63:0] last = blocks[ROUNDS], result;

    swap_bytes from_stream (.in(s_axis_tdata), .out(blocks[0]));

    genvar r;
    generate
        for (r = 0; r < ROUNDS; r = r + 1) begin : rounds
            idea_round round (.clk(clk), .advance(advance), .keys(keys[96*r+:96]), .in(blocks[r]), .out(blocks[r+1]));
        end
    endgenerate

    // The last round's swap of the middle words is undone.
    idea_keying ending (
        .clk(clk), .advance(advance), .keys(keys[96*ROUNDS+:64]),
        .in({last[63:48], last[31:16], last[47:32], last[15:0]}), .out(result)
    );

    swap_bytes to_stream (.in(result), .out(m_axis_tdata));

    assign irq = 1'b0;

    stream_pipeline #(.STAGES(9 * ROUNDS + 3)) pipeline (
        .clk(clk), .resetn(resetn), `SOCKET_HANDSHAKES_PASS, .advance(advance)
    );

    round_keys #(.FIRST(ADDR_ROUND_KEYS), .WORDS(WORDS_ROUND_KEYS), .WIDTH(16)) key_registers (
        .clk(clk), .resetn(resetn), .write(write), .write_addr(write_addr), .write_data(write_data[15:0]), .keys(keys)
    );

    axil_registers #(.ID(CORE_ID), .VERSION(CORE_VERSION)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_data(32'd0)
    );
endmodule
