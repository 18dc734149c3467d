`default_nettype none

// Marks a packet's beats as AXI4-Stream video does: the frame's first pixel, and the last of each line.
module socket_video_marks (
    input  wire        clk,
    input  wire        resetn,
    input  wire [27:0] line_beats,
    input  wire        moves,
    input  wire        ends_packet,
    output reg         starts_frame,
    output wire        ends_line
);
    // From 1.
    reg [27:0] column;

    assign ends_line = ends_packet || column == line_beats;

    always @(posedge clk)
        if (!resetn) {starts_frame, column} <= {1'b1, 28'd1};
        else if (moves) {starts_frame, column} <= {ends_packet, ends_line ? 28'd1 : column + 28'd1};
endmodule
