module mask (input [7:0] x, output [7:0] y);
    `include "k.vh"
    assign y = x ^ K;
endmodule
