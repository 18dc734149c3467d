`default_nettype none

// Shares one 64-bit AXI memory port among the DMAs and guards. Each asks only for data that it has room
// for, and to write only data that it holds, so a stalled core never blocks the port.
module memory_interconnect #(
    parameter integer MASTERS = 7
) (
    input  wire                  clk,
    input  wire                  resetn,

    input  wire [32*MASTERS-1:0] araddr,
    input  wire [ 4*MASTERS-1:0] arlen,
    input  wire [   MASTERS-1:0] arvalid,
    output wire [   MASTERS-1:0] arready,
    output reg  [          63:0] rdata,
    output reg                   rerror,
    output reg  [   MASTERS-1:0] rvalid,
    input  wire [32*MASTERS-1:0] awaddr,
    input  wire [ 4*MASTERS-1:0] awlen,
    input  wire [   MASTERS-1:0] awvalid,
    output wire [   MASTERS-1:0] awready,
    input  wire [64*MASTERS-1:0] wdata,
    input  wire [ 8*MASTERS-1:0] wstrb,
    input  wire [   MASTERS-1:0] wlast,
    // Takes a beat: a master with an accepted address always has one.
    output wire [   MASTERS-1:0] wtake,
    output reg                   berror,
    output reg  [   MASTERS-1:0] bvalid,

    output wire [           3:0] m_axi_arid,
    output wire [          31:0] m_axi_araddr,
    output wire [           3:0] m_axi_arlen,
    output wire                  m_axi_arvalid,
    input  wire                  m_axi_arready,
    input  wire [           3:0] m_axi_rid,
    input  wire [          63:0] m_axi_rdata,
    input  wire [           1:0] m_axi_rresp,
    input  wire                  m_axi_rvalid,
    output wire [           3:0] m_axi_awid,
    output wire [          31:0] m_axi_awaddr,
    output wire [           3:0] m_axi_awlen,
    output wire                  m_axi_awvalid,
    input  wire                  m_axi_awready,
    output wire [          63:0] m_axi_wdata,
    output wire [           7:0] m_axi_wstrb,
    output wire                  m_axi_wlast,
    output wire                  m_axi_wvalid,
    input  wire                  m_axi_wready,
    input  wire [           3:0] m_axi_bid,
    input  wire [           1:0] m_axi_bresp,
    input  wire                  m_axi_bvalid
);
    localparam [MASTERS-1:0] FIRST = 1;

    wire [3:0] writer;
    wire [2:0] writers_queued;
    wire       beat_ready;
    wire       beat = writers_queued != 0 && beat_ready;
    wire       beat_is_last = (wlast & FIRST << writer) != 0;
    reg        write_granted;
    // The beat that was taken last.
    wire [63:0] taken_data;
    wire [ 7:0] taken_strobes;
    reg         taken_is_last, has_taken;

    assign wtake = beat ? FIRST << writer : 0;

    burst_arbiter #(.MASTERS(MASTERS)) reads (
        .clk(clk), .resetn(resetn), .enable(1'b1),
        .s_addr(araddr), .s_len(arlen), .s_valid(arvalid), .s_ready(arready),
        .m_id(m_axi_arid), .m_addr(m_axi_araddr), .m_len(m_axi_arlen),
        .m_valid(m_axi_arvalid), .m_ready(m_axi_arready)
    );

    burst_arbiter #(.MASTERS(MASTERS)) writes (
        .clk(clk), .resetn(resetn), .enable(!writers_queued[2]),
        .s_addr(awaddr), .s_len(awlen), .s_valid(awvalid), .s_ready(awready),
        .m_id(m_axi_awid), .m_addr(m_axi_awaddr), .m_len(m_axi_awlen),
        .m_valid(m_axi_awvalid), .m_ready(m_axi_awready)
    );

    // Write data follows in the order of the addresses.
    fifo #(.WIDTH(4), .DEPTH_BITS(2)) write_order (
        .clk(clk), .resetn(resetn), .push(write_granted), .push_data(m_axi_awid),
        .pop(beat && beat_is_last), .head(writer), .count(writers_queued)
    );

    staged_select #(.INPUTS(MASTERS), .WIDTH(64), .INDEX_BITS(4)) words (
        .clk(clk), .advance(beat_ready), .enable(beat), .index(writer), .in(wdata), .out(taken_data)
    );
    staged_select #(.INPUTS(MASTERS), .WIDTH(8), .INDEX_BITS(4)) strobes (
        .clk(clk), .advance(beat_ready), .enable(beat), .index(writer), .in(wstrb), .out(taken_strobes)
    );

    always @(posedge clk)
        if (!resetn) has_taken <= 1'b0;
        else if (beat_ready) {has_taken, taken_is_last} <= {beat, beat_is_last};

    stream_register write_data (
        .clk(clk), .resetn(resetn),
        .s_data(taken_data), .s_keep(taken_strobes), .s_last(taken_is_last), .s_valid(has_taken), .s_ready(beat_ready),
        .m_data(m_axi_wdata), .m_keep(m_axi_wstrb), .m_last(m_axi_wlast),
        .m_valid(m_axi_wvalid), .m_ready(m_axi_wready)
    );

    // Hands read data and write responses to the master whose id they carry, and notes a granted write.
    always @(posedge clk) begin
        write_granted <= resetn && awready != 0;
        rvalid        <= resetn && m_axi_rvalid ? FIRST << m_axi_rid : 0;
        rdata         <= m_axi_rdata;
        rerror        <= m_axi_rresp != 2'b00;
        bvalid        <= resetn && m_axi_bvalid ? FIRST << m_axi_bid : 0;
        berror        <= m_axi_bresp != 2'b00;
    end
endmodule
