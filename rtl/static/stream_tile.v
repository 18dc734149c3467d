`default_nettype none
`include "tile.vh"

// A region's socket bridge in window 0, and its DMA in window 1.
module stream_tile (
    input  wire        clk,
    input  wire        resetn,
    `TILE_REGISTER_PORTS(2),
    input  wire [ 3:0] wstrb,
    `TILE_MEMORY_PORTS,
    output wire        dma_irq,
    output wire        bridge_irq,

    // From and to the region's guard_tile.
    input  wire        isolate,
    input  wire        hold_reset,
    input  wire        memory_fault,
    output wire        isolated,
    output wire        timed_out,

    output wire        core_resetn,
    output wire [15:0] core_addr,
    output wire        core_awvalid,
    input  wire        core_awready,
    output wire [31:0] core_wdata,
    output wire [ 3:0] core_wstrb,
    output wire        core_wvalid,
    input  wire        core_wready,
    input  wire [ 1:0] core_bresp,
    input  wire        core_bvalid,
    output wire        core_bready,
    output wire        core_arvalid,
    input  wire        core_arready,
    input  wire [31:0] core_rdata,
    input  wire [ 1:0] core_rresp,
    input  wire        core_rvalid,
    output wire        core_rready,
    output wire [63:0] core_in_tdata,
    output wire [ 7:0] core_in_tkeep,
    output wire        core_in_tlast,
    output wire        core_in_tvalid,
    input  wire        core_in_tready,
    input  wire [63:0] core_out_tdata,
    input  wire [ 7:0] core_out_tkeep,
    input  wire        core_out_tlast,
    input  wire        core_out_tvalid,
    output wire        core_out_tready,
    input  wire        core_irq
);
    wire [63:0] in_tdata, out_tdata;
    wire [ 7:0] in_tkeep, out_tkeep;
    wire        in_tlast, in_tvalid, in_tready, out_tlast, out_tvalid, out_tready;
    wire        tile_resetn;

    branch_register reset (.clk(clk), .in(resetn), .out(tile_resetn));

    socket_bridge bridge (
        .clk(clk), .resetn(tile_resetn), `REGISTER_TARGET(0), .s_axi_wstrb(wstrb),
        .isolate(isolate || memory_fault), .hold_reset(hold_reset), .isolated(isolated), .timed_out(timed_out),
        .s_axis_tdata(in_tdata), .s_axis_tkeep(in_tkeep), .s_axis_tlast(in_tlast),
        .s_axis_tvalid(in_tvalid), .s_axis_tready(in_tready),
        .m_axis_tdata(out_tdata), .m_axis_tkeep(out_tkeep), .m_axis_tlast(out_tlast),
        .m_axis_tvalid(out_tvalid), .m_axis_tready(out_tready), .irq(bridge_irq),
        .core_resetn(core_resetn), .core_addr(core_addr),
        .core_awvalid(core_awvalid), .core_awready(core_awready),
        .core_wdata(core_wdata), .core_wstrb(core_wstrb),
        .core_wvalid(core_wvalid), .core_wready(core_wready),
        .core_bresp(core_bresp), .core_bvalid(core_bvalid), .core_bready(core_bready),
        .core_arvalid(core_arvalid), .core_arready(core_arready),
        .core_rdata(core_rdata), .core_rresp(core_rresp),
        .core_rvalid(core_rvalid), .core_rready(core_rready),
        .core_in_tdata(core_in_tdata), .core_in_tkeep(core_in_tkeep),
        .core_in_tlast(core_in_tlast), .core_in_tvalid(core_in_tvalid),
        .core_in_tready(core_in_tready),
        .core_out_tdata(core_out_tdata), .core_out_tkeep(core_out_tkeep),
        .core_out_tlast(core_out_tlast), .core_out_tvalid(core_out_tvalid),
        .core_out_tready(core_out_tready), .core_irq(core_irq)
    );

    dma mover (
        .clk(clk), .resetn(tile_resetn), `REGISTER_TARGET(1), `MEMORY_MASTER, .irq(dma_irq),
        .m_axis_tdata(in_tdata), .m_axis_tkeep(in_tkeep), .m_axis_tlast(in_tlast),
        .m_axis_tvalid(in_tvalid), .m_axis_tready(in_tready),
        .s_axis_tdata(out_tdata), .s_axis_tkeep(out_tkeep), .s_axis_tlast(out_tlast),
        .s_axis_tvalid(out_tvalid), .s_axis_tready(out_tready)
    );
endmodule
