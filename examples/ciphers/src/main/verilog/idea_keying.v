`default_nettype none

// Multiplies the outer words by their keys and adds the inner ones', in three cycles. Word 0 is the
// highest, and key 0 the lowest.
module idea_keying (
    input  wire        clk,
    input  wire        advance,
    input  wire [63:0] keys,
    input  wire [63:0] in,
    output wire [63:0] out
);
    idea_multiplier first (.clk(clk), .advance(advance), .key(keys[15:0]), .in(in[63:48]), .out(out[63:48]));
    idea_multiplier last (.clk(clk), .advance(advance), .key(keys[63:48]), .in(in[15:0]), .out(out[15:0]));

    delay_line #(.WIDTH(32), .CYCLES(3)) inner (
        .clk(clk), .advance(advance), .in({in[47:32] + keys[31:16], in[31:16] + keys[47:32]}), .out(out[47:16])
    );
endmodule
