`default_nettype none

// Carries one AXI4-Lite access at a time to a slave that it does not trust. Every output is a
// flip-flop. An access is answered with SLVERR if it arrives while `refuse` is high, or if the
// slave has not answered after TIMEOUT cycles.
module axil_relay #(
    parameter integer TIMEOUT = 1024
) (
    input  wire        clk,
    input  wire        resetn,
    input  wire        refuse,
    // An access is with the slave.
    output wire        forwarding,
    // The slave's time runs out in this cycle, which leaves it in mid-transaction.
    output wire        expiring,

    input  wire [15:0] s_awaddr,
    input  wire        s_awvalid,
    input  wire [31:0] s_wdata,
    input  wire [ 3:0] s_wstrb,
    input  wire        s_wvalid,
    // Takes address and data together.
    output reg         s_wready,
    output reg         s_bvalid,
    input  wire        s_bready,
    input  wire [15:0] s_araddr,
    input  wire        s_arvalid,
    output reg         s_arready,
    output reg  [31:0] s_rdata,
    output reg         s_rvalid,
    input  wire        s_rready,
    output reg  [ 1:0] s_resp,

    // Zero between accesses, so that a key does not linger on the slave's pins.
    output reg  [15:0] m_addr,
    output reg  [31:0] m_wdata,
    output reg  [ 3:0] m_wstrb,
    output reg         m_awvalid,
    input  wire        m_awready,
    output reg         m_wvalid,
    input  wire        m_wready,
    input  wire [ 1:0] m_bresp,
    input  wire        m_bvalid,
    output reg         m_bready,
    output reg         m_arvalid,
    input  wire        m_arready,
    input  wire [31:0] m_rdata,
    input  wire [ 1:0] m_rresp,
    input  wire        m_rvalid,
    output reg         m_rready
);
    localparam [1:0]   SLVERR     = 2'b10;
    localparam integer TIMER_BITS = $clog2(TIMEOUT);
    localparam [31:0]  LAST_CYCLE = TIMEOUT - 1;

    reg [TIMER_BITS-1:0] waited;
    // Reads and writes take turns, so that neither starves.
    reg                  wrote_last;

    // A response before its request has been taken is no response.
    wire       written  = m_bready && m_bvalid && !m_awvalid && !m_wvalid;
    wire       fetched  = m_rready && m_rvalid && !m_arvalid;
    wire [1:0] response = m_bready ? m_bresp : m_rresp;

    assign forwarding = m_bready || m_rready;
    assign expiring   = forwarding && !written && !fetched && waited == LAST_CYCLE[TIMER_BITS-1:0];

    // Takes an access, forwards or refuses it, waits for the answer or the timeout, and responds.
    always @(posedge clk) begin
        if (forwarding) begin
            waited <= waited + 1'b1;
            if (m_awready) m_awvalid <= 1'b0;
            if (m_wready) m_wvalid <= 1'b0;
            if (m_arready) m_arvalid <= 1'b0;
            if (written || fetched || expiring) begin
                s_bvalid <= m_bready;
                s_rvalid <= m_rready;
                s_rdata  <= fetched ? m_rdata : 32'd0;
                // AXI4-Lite has no EXOKAY.
                s_resp   <= expiring ? SLVERR : response[1] ? response : 2'b00;
                end_forwarding;
            end
        end else if (s_wready || s_arready) begin
            s_wready   <= 1'b0;
            s_arready  <= 1'b0;
            wrote_last <= s_wready;
            if (refuse) begin
                s_bvalid <= s_wready;
                s_rvalid <= s_arready;
                s_rdata  <= 32'd0;
                s_resp   <= SLVERR;
            end else if (s_wready) begin
                m_addr    <= s_awaddr;
                m_wdata   <= s_wdata;
                m_wstrb   <= s_wstrb;
                m_awvalid <= 1'b1;
                m_wvalid  <= 1'b1;
                m_bready  <= 1'b1;
            end else begin
                m_addr    <= s_araddr;
                m_arvalid <= 1'b1;
                m_rready  <= 1'b1;
            end
        end else if (s_bvalid || s_rvalid) begin
            if (s_bready) s_bvalid <= 1'b0;
            if (s_rready) s_rvalid <= 1'b0;
        end else if (s_awvalid && s_wvalid && !(s_arvalid && wrote_last)) s_wready <= 1'b1;
        else if (s_arvalid) s_arready <= 1'b1;

        if (!resetn) begin
            s_wready   <= 1'b0;
            s_arready  <= 1'b0;
            s_bvalid   <= 1'b0;
            s_rvalid   <= 1'b0;
            s_resp     <= 2'b00;
            wrote_last <= 1'b0;
            end_forwarding;
        end
    end

    task end_forwarding;
        begin
            waited    <= 0;
            m_addr    <= 0;
            m_wdata   <= 32'd0;
            m_wstrb   <= 4'd0;
            m_awvalid <= 1'b0;
            m_wvalid  <= 1'b0;
            m_bready  <= 1'b0;
            m_arvalid <= 1'b0;
            m_rready  <= 1'b0;
        end
    endtask
endmodule
