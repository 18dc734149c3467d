`default_nettype none

// Fans the CPU's AXI4-Lite port out to TARGETS windows of 64 KiB. An access beyond the last
// window is answered with DECERR. Every target answers: a core's bridge does so in its place if need be.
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
    output reg                   s_axi_wready,
    output reg  [           1:0] s_axi_bresp,
    output reg                   s_axi_bvalid,
    input  wire                  s_axi_bready,
    input  wire [          20:0] s_axi_araddr,
    input  wire                  s_axi_arvalid,
    output reg                   s_axi_arready,
    output reg  [          31:0] s_axi_rdata,
    output reg  [           1:0] s_axi_rresp,
    output reg                   s_axi_rvalid,
    input  wire                  s_axi_rready,

    // Only one access is ever under way, so targets share all but the handshakes. What is written is zero
    // between accesses, so that a key does not linger.
    output reg  [          15:0] addr,
    output reg  [          31:0] wdata,
    output reg  [           3:0] wstrb,
    output reg                   bready,
    output reg                   rready,
    output reg  [   TARGETS-1:0] awvalid,
    input  wire [   TARGETS-1:0] awready,
    output reg  [   TARGETS-1:0] wvalid,
    input  wire [   TARGETS-1:0] wready,
    input  wire [ 2*TARGETS-1:0] bresp,
    input  wire [   TARGETS-1:0] bvalid,
    output reg  [   TARGETS-1:0] arvalid,
    input  wire [   TARGETS-1:0] arready,
    input  wire [32*TARGETS-1:0] rdata,
    input  wire [ 2*TARGETS-1:0] rresp,
    input  wire [   TARGETS-1:0] rvalid
);
    localparam [TARGETS-1:0] FIRST       = 1;
    localparam [       31:0] LAST_TARGET = TARGETS - 1;
    localparam [        1:0] DECERR      = 2'b11;

    reg  [ 4:0] target;
    reg         is_missing;
    // The target's answer has reached the registers that are half-way back.
    reg         answered;
    // Reads and writes take turns, so that neither starves.
    reg         wrote_last;
    reg         busy;
    wire [31:0] word;
    wire [ 1:0] read_response, write_response;

    wire        writes    = !busy && s_axi_awvalid && s_axi_wvalid && !(s_axi_arvalid && wrote_last);
    wire        reads     = !busy && s_axi_arvalid && !writes;
    wire [20:0] requested = writes ? s_axi_awaddr : s_axi_araddr;

    assign s_axi_awready = s_axi_wready;

    staged_select #(.INPUTS(TARGETS), .WIDTH(32)) words (
        .clk(clk), .advance(1'b1), .enable(rready && !is_missing), .index(target), .in(rdata), .out(word)
    );
    staged_select #(.INPUTS(TARGETS), .WIDTH(2)) read_responses (
        .clk(clk), .advance(1'b1), .enable(rready), .index(target), .in(rresp), .out(read_response)
    );
    staged_select #(.INPUTS(TARGETS), .WIDTH(2)) write_responses (
        .clk(clk), .advance(1'b1), .enable(bready), .index(target), .in(bresp), .out(write_response)
    );

    // Passes an access on as soon as it is offered, which makes up for the cycle that its answer loses.
    always @(posedge clk) begin
        if (reads || writes) begin
            {target, addr} <= requested;
            is_missing     <= requested[20:16] > LAST_TARGET[4:0];
        end
        if (!resetn || answered) {wdata, wstrb} <= 36'd0;
        else if (writes) {wdata, wstrb} <= {s_axi_wdata, s_axi_wstrb};
        if (answered) begin
            s_axi_rdata <= word;
            s_axi_rresp <= is_missing ? DECERR : read_response;
            s_axi_bresp <= is_missing ? DECERR : write_response;
        end
    end

    // The handshakes with the CPU and with the target.
    always @(posedge clk)
        if (!resetn) begin
            {s_axi_wready, s_axi_arready, s_axi_bvalid, s_axi_rvalid} <= 4'd0;
            {busy, answered, wrote_last, bready, rready}              <= 5'd0;
            {awvalid, wvalid, arvalid}                                <= 0;
        end else begin
            s_axi_wready  <= writes;
            s_axi_arready <= reads;
            awvalid       <= writes ? FIRST << s_axi_awaddr[20:16] : awvalid & ~awready;
            wvalid        <= writes ? FIRST << s_axi_awaddr[20:16] : wvalid & ~wready;
            arvalid       <= reads ? FIRST << s_axi_araddr[20:16] : arvalid & ~arready;
            answered      <= bvalid != 0 || rvalid != 0 || is_missing && (s_axi_wready || s_axi_arready);
            bready        <= writes || bready && !answered;
            rready        <= reads || rready && !answered;
            s_axi_bvalid  <= answered && bready || s_axi_bvalid && !s_axi_bready;
            s_axi_rvalid  <= answered && rready || s_axi_rvalid && !s_axi_rready;
            if (reads || writes) {busy, wrote_last} <= {1'b1, writes};
            else if (s_axi_bvalid && s_axi_bready || s_axi_rvalid && s_axi_rready) busy <= 1'b0;
        end
endmodule
