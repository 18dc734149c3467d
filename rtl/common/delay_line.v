`default_nettype none

// Carries a value past CYCLES stages of a pipeline.
module delay_line #(
    parameter integer WIDTH  = 8,
    parameter integer CYCLES = 1
) (
    input  wire             clk,
    input  wire             advance,
    input  wire [WIDTH-1:0] in,
    output wire [WIDTH-1:0] out
);
    reg  [  WIDTH*CYCLES-1:0] stages;
    wire [WIDTH*(CYCLES+1)-1:0] next = {stages, in};

    assign out = next[WIDTH*CYCLES+:WIDTH];

    always @(posedge clk) if (advance) stages <= next[WIDTH*CYCLES-1:0];
endmodule
