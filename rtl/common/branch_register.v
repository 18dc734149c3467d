`default_nettype none

// A copy of a signal, a cycle late, for some of its many loads. Synthesis does not merge the copies, so each can be
// placed among the loads that it drives.
module branch_register (
    input  wire clk,
    input  wire in,
    output wire out
);
    (* keep = "true" *) reg copy;

    assign out = copy;

    always @(posedge clk) copy <= in;
endmodule
