`default_nettype none

// One round, in nine cycles: three for each of its multiplications that follow each other.
module idea_round (
    input  wire        clk,
    input  wire        advance,
    input  wire [95:0] keys,
    input  wire [63:0] in,
    output wire [63:0] out
);
    wire [63:0] keyed, middle, late;
    wire [15:0] first, first_late, second;

    idea_keying keying (.clk(clk), .advance(advance), .keys(keys[63:0]), .in(in), .out(keyed));

    idea_multiplier fifth (
        .clk(clk), .advance(advance), .key(keys[79:64]), .in(keyed[63:48] ^ keyed[31:16]), .out(first)
    );
    delay_line #(.WIDTH(64), .CYCLES(3)) beside_fifth (.clk(clk), .advance(advance), .in(keyed), .out(middle));

    idea_multiplier sixth (
        .clk(clk), .advance(advance), .key(keys[95:80]), .in((middle[47:32] ^ middle[15:0]) + first), .out(second)
    );
    delay_line #(.WIDTH(80), .CYCLES(3)) beside_sixth (
        .clk(clk), .advance(advance), .in({first, middle}), .out({first_late, late})
    );

    wire [15:0] both = first_late + second;

    assign out = {late[63:48] ^ second, late[31:16] ^ second, late[47:32] ^ both, late[15:0] ^ both};
endmodule
