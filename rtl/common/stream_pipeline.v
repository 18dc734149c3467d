`default_nettype none

// The handshakes of a core that answers each beat with one, STAGES cycles later. The core moves its
// own stages on only while advance is high. That is so while it is idle, so data drains out of them.
module stream_pipeline #(
    parameter integer STAGES = 1
) (
    input  wire       clk,
    input  wire       resetn,
    input  wire [7:0] s_axis_tkeep,
    input  wire       s_axis_tlast,
    input  wire       s_axis_tvalid,
    output wire       s_axis_tready,
    output wire [7:0] m_axis_tkeep,
    output wire       m_axis_tlast,
    output wire       m_axis_tvalid,
    input  wire       m_axis_tready,
    output wire       advance
);
    reg  [STAGES-1:0] valid;
    wire [  STAGES:0] next_valid = {valid, s_axis_tvalid};

    assign m_axis_tvalid = next_valid[STAGES];
    assign advance       = !m_axis_tvalid || m_axis_tready;
    assign s_axis_tready = advance;

    delay_line #(.WIDTH(9), .CYCLES(STAGES)) marks (
        .clk(clk), .advance(advance), .in({s_axis_tlast, s_axis_tkeep}), .out({m_axis_tlast, m_axis_tkeep})
    );

    always @(posedge clk)
        if (!resetn) valid <= 0;
        else if (advance) valid <= next_valid[STAGES-1:0];
endmodule
