// Verilog-2005 has no interfaces, so these macros stand for the AXI4-Lite signals.
`ifndef JUGGLE_AXIL_VH
`define JUGGLE_AXIL_VH

// The ports of a slave with a 64 KiB window of whole words.
`define AXIL_SLAVE_PORTS \
    input  wire [15:0] s_axi_awaddr,  input  wire s_axi_awvalid, output wire s_axi_awready, \
    input  wire [31:0] s_axi_wdata,   input  wire s_axi_wvalid,  output wire s_axi_wready,  \
    output wire [ 1:0] s_axi_bresp,   output wire s_axi_bvalid,  input  wire s_axi_bready,  \
    input  wire [15:0] s_axi_araddr,  input  wire s_axi_arvalid, output wire s_axi_arready, \
    output wire [31:0] s_axi_rdata,   output wire [1:0] s_axi_rresp,                        \
    output wire        s_axi_rvalid,  input  wire s_axi_rready

// Hands a module's own slave port to an instance.
`define AXIL_SLAVE_PASS \
    .s_axi_awaddr(s_axi_awaddr), .s_axi_awvalid(s_axi_awvalid), .s_axi_awready(s_axi_awready), \
    .s_axi_wdata(s_axi_wdata),   .s_axi_wvalid(s_axi_wvalid),   .s_axi_wready(s_axi_wready),   \
    .s_axi_bresp(s_axi_bresp),   .s_axi_bvalid(s_axi_bvalid),   .s_axi_bready(s_axi_bready),   \
    .s_axi_araddr(s_axi_araddr), .s_axi_arvalid(s_axi_arvalid), .s_axi_arready(s_axi_arready), \
    .s_axi_rdata(s_axi_rdata),   .s_axi_rresp(s_axi_rresp),                                    \
    .s_axi_rvalid(s_axi_rvalid), .s_axi_rready(s_axi_rready)

// Hand a core's incoming stream, or both its streams, to an instance that works on whole beats.
`define SOCKET_INPUT_PASS \
    .s_axis_tdata(s_axis_tdata),   .s_axis_tlast(s_axis_tlast), \
    .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready)
`define SOCKET_STREAMS_PASS \
    `SOCKET_INPUT_PASS,                                         \
    .m_axis_tdata(m_axis_tdata),   .m_axis_tlast(m_axis_tlast), \
    .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready)

// Hands all of both streams but their data to a stream_pipeline.
`define SOCKET_HANDSHAKES_PASS \
    .s_axis_tkeep(s_axis_tkeep),   .s_axis_tlast(s_axis_tlast),   \
    .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), \
    .m_axis_tkeep(m_axis_tkeep),   .m_axis_tlast(m_axis_tlast),   \
    .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready)

// Ties off the outgoing stream and the interrupt.
`define SOCKET_NO_OUTPUT \
    assign m_axis_tdata  = 64'd0; \
    assign m_axis_tkeep  = 8'd0;  \
    assign m_axis_tlast  = 1'b0;  \
    assign m_axis_tvalid = 1'b0;  \
    assign irq           = 1'b0;

// Ties off the streams and the interrupt of a core that has only registers.
`define SOCKET_REGISTERS_ONLY \
    assign s_axis_tready = 1'b0; \
    `SOCKET_NO_OUTPUT

`endif
