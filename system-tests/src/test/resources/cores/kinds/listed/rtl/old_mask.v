module mask (input [7:0] x, output [7:0] y);
    assign y = x;
endmodule
