`default_nettype none
`include "tile.vh"

// The ICAP controller in window 0, and its DMA in window 1.
module port_tile (
    input  wire        clk,
    input  wire        resetn,
    `TILE_REGISTER_PORTS(2),
    `TILE_MEMORY_PORTS,
    output wire        dma_irq,
    output wire        icap_csib,
    output wire        icap_rdwrb,
    output wire [31:0] icap_i,
    input  wire [31:0] icap_o,
    input  wire        icap_avail
);
    wire [63:0] config_tdata;
    wire        tile_resetn, config_tvalid, config_tready;
    // Words are whole, so one strobe tells whether a beat has two.
    /* verilator lint_off UNUSEDSIGNAL */
    wire [ 7:0] config_tkeep;
    /* verilator lint_on UNUSEDSIGNAL */

    branch_register reset (.clk(clk), .in(resetn), .out(tile_resetn));

    icap_controller icap (
        .clk(clk), .resetn(tile_resetn), `REGISTER_TARGET(0),
        .s_axis_tdata(config_tdata), .s_axis_two_words(config_tkeep[4]),
        .s_axis_tvalid(config_tvalid), .s_axis_tready(config_tready),
        .icap_csib(icap_csib), .icap_rdwrb(icap_rdwrb), .icap_i(icap_i),
        .icap_o(icap_o), .icap_avail(icap_avail)
    );

    dma #(.RECEIVES(0)) icap_dma (
        .clk(clk), .resetn(tile_resetn), `REGISTER_TARGET(1), `MEMORY_MASTER, .irq(dma_irq),
        .m_axis_tdata(config_tdata), .m_axis_tkeep(config_tkeep),
        .m_axis_tvalid(config_tvalid), .m_axis_tready(config_tready),
        .s_axis_tdata(64'd0), .s_axis_tkeep(8'd0), .s_axis_tlast(1'b0), .s_axis_tvalid(1'b0),
        /* verilator lint_off PINCONNECTEMPTY */
        .m_axis_tlast(), .s_axis_tready()
        /* verilator lint_on PINCONNECTEMPTY */
    );
endmodule
