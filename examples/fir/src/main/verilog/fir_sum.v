`default_nettype none

// The sum of the products, through a tree with a register at each level, rounded down and saturated.
module fir_sum #(
    parameter integer TAPS = 32
) (
    input  wire               clk,
    input  wire               advance,
    input  wire [16*TAPS-1:0] taps,
    input  wire [16*TAPS-1:0] history,
    output reg  [       15:0] result
);
    localparam integer BITS = 32 + $clog2(TAPS);

    // Node n is the sum of nodes 2n and 2n + 1, and the leaves are the products.
    wire [BITS-1:0] nodes[1:2*TAPS-1];

    genvar n;
    generate
        for (n = 0; n < TAPS; n = n + 1) begin : leaf
            reg signed [31:0] product;

            always @(posedge clk) if (advance) product <= $signed(taps[16*n+:16]) * $signed(history[16*(TAPS-1-n)+:16]);

            assign nodes[TAPS+n] = {{BITS - 32{product[31]}}, product};
        end
        for (n = 1; n < TAPS; n = n + 1) begin : branch
            reg [BITS-1:0] sum;

            always @(posedge clk) if (advance) sum <= nodes[2*n] + nodes[2*n+1];

            assign nodes[n] = sum;
        end
    endgenerate

    wire negative = nodes[1][BITS-1];
    wire fits     = nodes[1][BITS-1:30] == {BITS - 30{negative}};

    always @(posedge clk) if (advance) result <= fits ? nodes[1][30:15] : {negative, {15{!negative}}};
endmodule
