`default_nettype none

// One round, in two cycles: the boxes, and their sum. The halves leave swapped.
module blowfish_round (
    input  wire        clk,
    input  wire        advance,
    input  wire [ 3:0] write_box,
    input  wire [ 7:0] write_at,
    input  wire [31:0] write_word,
    input  wire [31:0] key,
    input  wire [63:0] in,
    output wire [63:0] out
);
    wire [31:0] keyed = in[63:32] ^ key;
    wire [31:0] found[0:3];
    wire [31:0] right;
    reg  [31:0] some, last;

    genvar b;
    generate
        for (b = 0; b < 4; b = b + 1) begin : box
            reg [31:0] words[0:255];
            reg [31:0] word;

            always @(posedge clk) begin
                if (write_box[b]) words[write_at] <= write_word;
                if (advance) word <= words[keyed[31-8*b-:8]];
            end

            assign found[b] = word;
        end
    endgenerate

    always @(posedge clk) if (advance) {some, last} <= {found[0] + found[1] ^ found[2], found[3]};

    delay_line #(.WIDTH(64), .CYCLES(2)) halves (
        .clk(clk), .advance(advance), .in({in[31:0], keyed}), .out({right, out[31:0]})
    );

    assign out[63:32] = right ^ some + last;
endmodule
