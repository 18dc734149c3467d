`default_nettype none
`include "axil.vh"

// Blowfish, unrolled: a block in every cycle. Each round has the boxes in four block RAMs of its own.
// BlowfishHardware.java has the addresses.
//
// slots: 2
// forgets: yes
module blowfish_core (
`include "socket_ports.vh"
);
    `include "blowfish_registers.vh"

    localparam integer ROUNDS = 16;

    wire                            write, advance;
    wire [                    15:0] write_addr;
    wire [                    31:0] write_data;
    wire [32*WORDS_ROUND_KEYS-1:0] keys;
    wire [                    63:0] blocks[0:ROUNDS];
    reg  [                     8:0] wipe_at     = 9'd0;
    reg                             was_running = 1'b0;

    // Block RAM has no reset, so a wipe begins with one, and writes wait for its end. It goes on while the reset
    // is held, as an evicted core never leaves it.
    wire wiping = !wipe_at[8];
    always @(posedge clk) begin
        was_running <= resetn;
        if (was_running && !resetn) wipe_at <= 9'd0;
        else if (wiping) wipe_at <= wipe_at + 1'b1;
    end

    wire       writes_box = write && write_addr[15:12] == ADDR_BOXES[15:12];
    wire [3:0] write_box  = wiping ? 4'hF : {3'd0, writes_box} << write_addr[11:10];

    swap_bytes from_stream (.in(s_axis_tdata), .out(blocks[0]));

    genvar r;
    generate
        for (r = 0; r < ROUNDS; r = r + 1) begin : rounds
            blowfish_round round (
                .clk(clk), .advance(advance), .key(keys[32*r+:32]), .in(blocks[r]), .out(blocks[r+1]),
                .write_box(write_box), .write_at(wiping ? wipe_at[7:0] : write_addr[9:2]),
                .write_word(wiping ? 32'd0 : write_data)
            );
        end
    endgenerate

    swap_bytes to_stream (.in({blocks[ROUNDS][31:0], blocks[ROUNDS][63:32]} ^ keys[32*ROUNDS+:64]), .out(m_axis_tdata));

    assign irq = 1'b0;

    stream_pipeline #(.STAGES(2 * ROUNDS)) pipeline (
        .clk(clk), .resetn(resetn), `SOCKET_HANDSHAKES_PASS, .advance(advance)
    );

    round_keys #(.FIRST(ADDR_ROUND_KEYS), .WORDS(WORDS_ROUND_KEYS)) key_registers (
        .clk(clk), .resetn(resetn), .write(write), .write_addr(write_addr), .write_data(write_data), .keys(keys)
    );

    axil_registers #(.ID(CORE_ID), .VERSION(CORE_VERSION)) registers (
        .clk(clk), .resetn(resetn),
        .s_axi_awaddr(s_axi_awaddr), .s_axi_awvalid(s_axi_awvalid && !wiping), .s_axi_awready(s_axi_awready),
        .s_axi_wdata(s_axi_wdata), .s_axi_wvalid(s_axi_wvalid), .s_axi_wready(s_axi_wready),
        .s_axi_bresp(s_axi_bresp), .s_axi_bvalid(s_axi_bvalid), .s_axi_bready(s_axi_bready),
        .s_axi_araddr(s_axi_araddr), .s_axi_arvalid(s_axi_arvalid), .s_axi_arready(s_axi_arready),
        .s_axi_rdata(s_axi_rdata), .s_axi_rresp(s_axi_rresp), .s_axi_rvalid(s_axi_rvalid), .s_axi_rready(s_axi_rready),
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_data(32'd0)
    );
endmodule
