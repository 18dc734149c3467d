`default_nettype none

// Changes the low word by the high one, in two cycles. The words leave swapped.
module rc5_half_round (
    input  wire        clk,
    input  wire        advance,
    input  wire        decrypt,
    input  wire [31:0] key,
    input  wire [63:0] in,
    output reg  [63:0] out
);
    reg  [31:0] mixed, other;
    reg  [ 2:0] bits_to_turn;

    function [31:0] rotate(input [31:0] word, input [4:0] bits);
        rotate = word << bits | word >> 6'd32 - {1'b0, bits};
    endfunction

    // The first cycle turns by whole bytes, and the second by the rest.
    wire [ 4:0] turn   = decrypt ? -in[36:32] : in[36:32];
    wire [31:0] turned = rotate(mixed, {2'd0, bits_to_turn});

    always @(posedge clk)
        if (advance) begin
            mixed        <= rotate(decrypt ? in[31:0] + key : in[31:0] ^ in[63:32], {turn[4:3], 3'd0});
            other        <= in[63:32];
            bits_to_turn <= turn[2:0];
            out          <= {decrypt ? turned ^ other : turned + key, other};
        end
endmodule
