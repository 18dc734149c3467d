`default_nettype none

// Adds six words, with carries saved until a single adder at the end.
module sha_sum #(
    parameter integer WORD = 32
) (
    input  wire [WORD-1:0] a, b, c, d, e, f,
    output wire [WORD-1:0] sum
);
    function [WORD-1:0] carries(input [WORD-1:0] x, input [WORD-1:0] y, input [WORD-1:0] z);
        carries = (x & y | x & z | y & z) << 1;
    endfunction

    wire [WORD-1:0] abc = a ^ b ^ c, abc_carries = carries(a, b, c);
    wire [WORD-1:0] def = d ^ e ^ f, def_carries = carries(d, e, f);
    wire [WORD-1:0] some = abc ^ def ^ abc_carries, some_carries = carries(abc, def, abc_carries);

    assign sum = (some ^ some_carries ^ def_carries) + carries(some, some_carries, def_carries);
endmodule
