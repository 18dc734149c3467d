`default_nettype none
`include "socket_memory.vh"

// Plays a buffer in memory as one packet, for a core with more incoming streams than the socket has.
module socket_stream_reader (
    input  wire                             clk,
    input  wire                             resetn,
    input  wire                             start,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire [                     31:0] pointer,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [                     27:0] bytes,
    output wire [                     63:0] data,
    output wire [                      7:0] keep,
    output wire                             last,
    output wire                             valid,
    input  wire                             ready,
    output wire [ `SOCKET_REQUEST_BITS-1:0] request,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire [`SOCKET_RESPONSE_BITS-1:0] response
    /* verilator lint_on UNUSEDSIGNAL */
);
    wire [31:0] addr;
    wire [ 7:0] len;
    wire        wanted, empty;
    reg  [27:0] left;
    // Words asked for and not passed on. It asks only for what it has room for, so it holds up no other master.
    reg  [ 7:0] reserved;
    wire        asking = wanted && reserved <= 8'd16;
    wire        asked  = asking && response[69];

    assign request = {addr, len, 3'd3, 2'b01, asking, 1'b1, 121'd0};
    assign valid   = !empty;
    assign last    = left <= 28'd8;
    assign keep    = last ? ~(8'hFF << left[3:0]) : 8'hFF;

    socket_bursts bursts (
        .clk(clk), .resetn(resetn), .start(start), .first(pointer[31:3]), .words(bytes[27:3] + {24'd0, |bytes[2:0]}),
        .addr(addr), .len(len), .valid(wanted), .ready(asked)
    );

    socket_tag_queue #(.WIDTH(64)) words (
        .clk(clk), .resetn(resetn), .push(response[3]), .tag(response[68:5]), .pop(valid && ready),
        /* verilator lint_off PINCONNECTEMPTY */
        .oldest(data), .empty(empty), .full()
        /* verilator lint_on PINCONNECTEMPTY */
    );

    always @(posedge clk) begin
        reserved <= resetn ? reserved + (asked ? len + 8'd1 : 8'd0) - {7'd0, valid && ready} : 8'd0;
        if (!resetn) left <= 28'd0;
        else if (start) left <= bytes;
        else if (valid && ready) left <= left - 28'd8;
    end
endmodule
