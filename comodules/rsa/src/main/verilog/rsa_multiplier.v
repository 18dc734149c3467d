`default_nettype none

// Multiplies two words every cycle in twelve DSPs. The product follows its factors by five cycles.
module rsa_multiplier (
    input  wire         clk,
    input  wire [ 63:0] a,
    input  wire [ 63:0] b,
    // In the fifth cycle. Without it the product is zero. That also keeps the product's low bits out of a LUT's shift
    // register, whose output is slow.
    input  wire         wanted,
    output reg  [127:0] product
);
    reg [63:0] held_a, held_b;
    reg [95:0] lower, upper;

    genvar k;
    generate
        for (k = 0; k < 4; k = k + 1) begin : slice
            reg [39:0] low, middle;
            reg [31:0] high;
            // A DSP answers late, so the carry into the row's top waits for the next cycle.
            reg [15:0] top;
            reg        carry;
            reg [63:0] rest;
            wire [79:0] row = {top + {15'd0, carry}, rest};

            always @(posedge clk) begin
                low    <= held_a[16*k+:16] * held_b[23:0];
                middle <= held_a[16*k+:16] * held_b[47:24];
                high   <= held_a[16*k+:16] * held_b[63:48];
                top    <= high[31:16];
                {carry, rest} <= {{1'b0, high[15:0], 8'd0, low[39:24]} + {1'b0, middle}, low[23:0]};
            end
        end
    endgenerate

    always @(posedge clk) begin
        held_a  <= a;
        held_b  <= b;
        lower   <= {slice[1].row + {16'd0, slice[0].row[79:16]}, slice[0].row[15:0]};
        upper   <= {slice[3].row + {16'd0, slice[2].row[79:16]}, slice[2].row[15:0]};
        product <= wanted ? {upper + {32'd0, lower[95:32]}, lower[31:0]} : 128'd0;
    end
endmodule
