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
    reg  [ 4:0] turn;
    wire [31:0] turned = mixed << turn | mixed >> 6'd32 - {1'b0, turn};

    always @(posedge clk)
        if (advance) begin
            mixed <= decrypt ? in[31:0] + key : in[31:0] ^ in[63:32];
            other <= in[63:32];
            turn  <= decrypt ? -in[36:32] : in[36:32];
            out   <= {decrypt ? turned ^ other : turned + key, other};
        end
endmodule
