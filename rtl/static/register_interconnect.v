`default_nettype none

// Fans the CPU's AXI4-Lite port out to TARGETS windows of 64 KiB. An access beyond the last
// window is answered with DECERR.
module register_interconnect #(
    parameter integer TARGETS = 20
) (
    input  wire                  clk,
    input  wire                  resetn,

    input  wire [          20:0] s_axi_awaddr,
    input  wire                  s_axi_awvalid,
    output wire                  s_axi_awready,
    input  wire [          31:0] s_axi_wdata,
    input  wire [           3:0] s_axi_wstrb,
    input  wire                  s_axi_wvalid,
    output wire                  s_axi_wready,
    output wire [           1:0] s_axi_bresp,
    output wire                  s_axi_bvalid,
    input  wire                  s_axi_bready,
    input  wire [          20:0] s_axi_araddr,
    input  wire                  s_axi_arvalid,
    output wire                  s_axi_arready,
    output wire [          31:0] s_axi_rdata,
    output wire [           1:0] s_axi_rresp,
    output wire                  s_axi_rvalid,
    input  wire                  s_axi_rready,

    // Only one access is ever under way, so targets share all but the handshakes.
    output wire [          15:0] addr,
    output wire [          31:0] wdata,
    output wire [           3:0] wstrb,
    output wire                  bready,
    output wire                  rready,
    output wire [   TARGETS-1:0] awvalid,
    input  wire [   TARGETS-1:0] awready,
    output wire [   TARGETS-1:0] wvalid,
    input  wire [   TARGETS-1:0] wready,
    input  wire [ 2*TARGETS-1:0] bresp,
    input  wire [   TARGETS-1:0] bvalid,
    output wire [   TARGETS-1:0] arvalid,
    input  wire [   TARGETS-1:0] arready,
    input  wire [32*TARGETS-1:0] rdata,
    input  wire [ 2*TARGETS-1:0] rresp,
    input  wire [   TARGETS-1:0] rvalid
);
    localparam [TARGETS-1:0] FIRST       = 1;
    localparam [       31:0] LAST_TARGET = TARGETS - 1;
    localparam [        1:0] DECERR      = 2'b11;

    wire [        4:0] target;
    wire [        4:0] requested = s_axi_wready ? s_axi_awaddr[20:16] : s_axi_araddr[20:16];
    wire [TARGETS-1:0] selected  = FIRST << target;
    wire [        1:0] response;
    wire               any_awvalid;
    wire               any_wvalid;
    wire               any_arvalid;

    assign s_axi_awready = s_axi_wready;
    assign s_axi_bresp   = response;
    assign s_axi_rresp   = response;
    assign awvalid       = any_awvalid ? selected : 0;
    assign wvalid        = any_wvalid ? selected : 0;
    assign arvalid       = any_arvalid ? selected : 0;

    // A bridge's own timeout is shorter, so this one never runs out.
    axil_relay #(.ADDR_BITS(21), .TIMEOUT(4096), .REFUSAL(DECERR)) relay (
        .clk(clk), .resetn(resetn), .refuse(requested > LAST_TARGET[4:0]),
        /* verilator lint_off PINCONNECTEMPTY */
        .forwarding(), .expiring(),
        /* verilator lint_on PINCONNECTEMPTY */
        .s_awaddr(s_axi_awaddr), .s_awvalid(s_axi_awvalid),
        .s_wdata(s_axi_wdata), .s_wstrb(s_axi_wstrb), .s_wvalid(s_axi_wvalid), .s_wready(s_axi_wready),
        .s_bvalid(s_axi_bvalid), .s_bready(s_axi_bready),
        .s_araddr(s_axi_araddr), .s_arvalid(s_axi_arvalid), .s_arready(s_axi_arready),
        .s_rdata(s_axi_rdata), .s_rvalid(s_axi_rvalid), .s_rready(s_axi_rready), .s_resp(response),
        .m_addr({target, addr}), .m_awvalid(any_awvalid), .m_awready(|(awready & selected)),
        .m_wdata(wdata), .m_wstrb(wstrb), .m_wvalid(any_wvalid), .m_wready(|(wready & selected)),
        .m_bresp(bresp[2*target+:2]), .m_bvalid(|(bvalid & selected)), .m_bready(bready),
        .m_arvalid(any_arvalid), .m_arready(|(arready & selected)),
        .m_rdata(rdata[32*target+:32]), .m_rresp(rresp[2*target+:2]),
        .m_rvalid(|(rvalid & selected)), .m_rready(rready)
    );
endmodule
