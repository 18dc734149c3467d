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
    // Block RAM answers late, so the first sum's carry from its low half to its high half waits for the next cycle.
    reg  [16:0] low_sum;
    reg  [15:0] high_sum;
    reg  [31:0] third, last;
    wire [31:0] some = {high_sum + {15'd0, low_sum[16]}, low_sum[15:0]} ^ third;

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

    always @(posedge clk)
        if (advance) begin
            low_sum       <= {1'b0, found[0][15:0]} + {1'b0, found[1][15:0]};
            high_sum      <= found[0][31:16] + found[1][31:16];
            {third, last} <= {found[2], found[3]};
        end

    delay_line #(.WIDTH(64), .CYCLES(2)) halves (
        .clk(clk), .advance(advance), .in({in[31:0], keyed}), .out({right, out[31:0]})
    );

    assign out[63:32] = right ^ some + last;
endmodule
