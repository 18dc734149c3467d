`default_nettype none
`include "socket_memory.vh"

// Stores one packet in a buffer in memory, for a core with more outgoing streams than the socket has. Each word
// is a burst of its own, so a slow stream holds up no other master.
module socket_stream_writer (
    input  wire                             clk,
    input  wire                             resetn,
    input  wire                             start,
    input  wire [                     31:0] pointer,
    // The packet is not yet whole on the port.
    output reg                              busy,
    input  wire [                     63:0] data,
    input  wire [                      7:0] keep,
    input  wire                             last,
    input  wire                             valid,
    output wire                             ready,
    output wire [ `SOCKET_REQUEST_BITS-1:0] request,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire [`SOCKET_RESPONSE_BITS-1:0] response
    /* verilator lint_on UNUSEDSIGNAL */
);
    reg  [31:0] at;
    reg         addressed;
    wire        writing = busy && valid;

    assign request = {47'd0, at, 8'd0, 3'd3, 2'b01, writing && !addressed, data, keep, 1'b1, writing, 1'b1};
    assign ready   = addressed && response[1];

    always @(posedge clk)
        if (!resetn) {busy, addressed, at} <= 0;
        else if (start) {busy, at} <= {1'b1, pointer};
        else if (valid && ready) {busy, addressed, at} <= {!last, 1'b0, at + 32'd8};
        else if (writing && response[2]) addressed <= 1'b1;
endmodule
