`default_nettype none
`include "tile.vh"

// A region's control registers and its memory guard, which share a window.
module guard_tile (
    input  wire        clk,
    input  wire        resetn,
    `TILE_REGISTER_PORTS(1),
    `TILE_MEMORY_PORTS,

    // To and from the region's stream_tile.
    output wire        isolate,
    output wire        hold_reset,
    output wire        memory_fault,
    input  wire        isolated,
    input  wire        timed_out,

    input  wire [31:0] core_m_araddr,
    input  wire [ 7:0] core_m_arlen,
    input  wire [ 2:0] core_m_arsize,
    input  wire [ 1:0] core_m_arburst,
    input  wire        core_m_arvalid,
    output wire        core_m_arready,
    output wire [63:0] core_m_rdata,
    output wire        core_m_rlast,
    output wire        core_m_rvalid,
    input  wire        core_m_rready,
    input  wire [31:0] core_m_awaddr,
    input  wire [ 7:0] core_m_awlen,
    input  wire [ 2:0] core_m_awsize,
    input  wire [ 1:0] core_m_awburst,
    input  wire        core_m_awvalid,
    output wire        core_m_awready,
    input  wire [63:0] core_m_wdata,
    input  wire [ 7:0] core_m_wstrb,
    input  wire        core_m_wlast,
    input  wire        core_m_wvalid,
    output wire        core_m_wready,
    output wire        core_m_bvalid,
    input  wire        core_m_bready
);
    wire        tile_resetn, memory_isolated, guard_write;
    wire [ 9:0] guard_addr, guard_read_addr;
    wire [31:0] guard_wdata, guard_rdata;

    branch_register reset (.clk(clk), .in(resetn), .out(tile_resetn));

    socket_control control (
        .clk(clk), .resetn(tile_resetn), `REGISTER_TARGET(0),
        .isolate(isolate), .hold_reset(hold_reset), .isolated(isolated && memory_isolated),
        .timed_out(timed_out), .memory_fault(memory_fault),
        .write(guard_write), .write_addr(guard_addr), .write_data(guard_wdata),
        .read_addr(guard_read_addr), .guard_data(guard_rdata)
    );

    memory_guard guard (
        .clk(clk), .resetn(tile_resetn), `MEMORY_MASTER,
        .isolate(isolate || timed_out), .hold_reset(hold_reset),
        .isolated(memory_isolated), .faulted(memory_fault),
        .write(guard_write), .write_addr(guard_addr), .write_data(guard_wdata),
        .read_addr(guard_read_addr), .read_data(guard_rdata),
        .core_araddr(core_m_araddr), .core_arlen(core_m_arlen),
        .core_arsize(core_m_arsize), .core_arburst(core_m_arburst),
        .core_arvalid(core_m_arvalid), .core_arready(core_m_arready),
        .core_rdata(core_m_rdata), .core_rlast(core_m_rlast), .core_rvalid(core_m_rvalid),
        .core_rready(core_m_rready), .core_awaddr(core_m_awaddr),
        .core_awlen(core_m_awlen), .core_awsize(core_m_awsize),
        .core_awburst(core_m_awburst), .core_awvalid(core_m_awvalid),
        .core_awready(core_m_awready), .core_wdata(core_m_wdata),
        .core_wstrb(core_m_wstrb), .core_wlast(core_m_wlast), .core_wvalid(core_m_wvalid),
        .core_wready(core_m_wready), .core_bvalid(core_m_bvalid), .core_bready(core_m_bready)
    );
endmodule
