`default_nettype none
`include "axil.vh"

// AES-GCM: counter mode and GHASH, a block every three cycles. Every packet is answered with one as
// long. The driver pads, and makes the hash key and the tag from the same two operations.
//
// aes_engine.v describes the first registers. The counter has 32 bits.
//   0x00          MODE      bit 0 adds the key stream, bit 1 hashes, bit 2 hashes the input rather than the answer
//   0x20 to 0x2C  HASH      the hash so far
//   0x30 to 0x3C  HASH_KEY  reads as zero
//
// forgets: yes
module gcm_core (
`include "socket_ports.vh"
);
    localparam [15:0] ADDR_HASH     = 16'h20;
    localparam [15:0] ADDR_HASH_KEY = 16'h30;

    wire         write;
    // Registers are whole words.
    /* verilator lint_off UNUSEDSIGNAL */
    wire [ 15:0] write_addr;
    /* verilator lint_on UNUSEDSIGNAL */
    wire [ 31:0] write_data;
    wire         encrypts, hashes, hashes_input, entering, leaving;
    wire [127:0] counter, block, key_stream, original, hash;
    wire [127:0] answer = encrypts ? original ^ key_stream : original;

    assign m_axis_tkeep = 8'hFF;
    assign irq          = 1'b0;

    aes_engine #(.ID("GCM "), .UNITS(5), .PASSES(3), .CAN_DECRYPT(1'b0)) engine (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, `SOCKET_STREAMS_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data),
        .read_data(s_axi_araddr[15:4] == ADDR_HASH[15:4] ? hash[{~s_axi_araddr[3:2], 5'd0}+:32] : 32'd0),
        /* verilator lint_off PINCONNECTEMPTY */
        .decrypt(),
        /* verilator lint_on PINCONNECTEMPTY */
        .mode({hashes_input, hashes, encrypts}), .chain(counter), .one_at_a_time(1'b0),
        .sets_chain(entering && encrypts), .next_chain({counter[127:32], counter[31:0] + 32'd1}),
        .entering(entering), .block(block), .ring_in(counter), .mask_in(block),
        .leaving(leaving), .ring_out(key_stream), .mask_out(original), .answer(answer)
    );

    wire hasher_resetn;
    branch_register hasher_reset (.clk(clk), .in(resetn), .out(hasher_resetn));

    ghash hasher (
        .clk(clk), .resetn(hasher_resetn),
        .write_hash(write && write_addr[15:4] == ADDR_HASH[15:4]),
        .write_key(write && write_addr[15:4] == ADDR_HASH_KEY[15:4]),
        .write_word(write_addr[3:2]), .write_data(write_data),
        .absorb(leaving && hashes), .block(hashes_input ? original : answer), .hash(hash)
    );
endmodule
