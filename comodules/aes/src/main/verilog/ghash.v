`default_nettype none

// GHASH of SP 800-38D: hash = (hash + block) * key, in three steps of 43 bits. Blocks come at least
// three cycles apart. The highest bit of a value is its coefficient of x^0, so multiplying by x
// shifts right.
module ghash (
    input  wire         clk,
    input  wire         resetn,
    input  wire         write_hash,
    input  wire         write_key,
    input  wire [  1:0] write_word,
    input  wire [ 31:0] write_data,
    input  wire         absorb,
    input  wire [127:0] block,
    // Right from the third cycle after a block.
    output reg  [127:0] hash
);
    localparam integer DIGIT = 43;
    localparam integer WIDE  = 128 + DIGIT;

    reg  [      127:0] key;
    // What is left of hash + block, the highest powers lowest.
    reg  [3*DIGIT-1:0] digits;
    reg  [        2:0] step;
    wire [   WIDE-1:0] products[0:14];

    genvar g;
    generate
        for (g = 0; g < 15; g = g + 1) begin : group
            wire [  2:0] bits = g == 14 ? {digits[0], 2'd0} : digits[(g == 14 ? 2 : DIGIT-1-3*g)-:3];
            wire [129:0] product;
            ghash_product times (.key(key), .bits(bits), .product(product));
            assign products[g] = {product, {DIGIT - 2{1'b0}}} >> 3 * g;
        end
    endgenerate

    wire [WIDE-1:0] sum = ((products[0] ^ products[1] ^ products[2]) ^ (products[3] ^ products[4] ^ products[5]))
                        ^ ((products[6] ^ products[7] ^ products[8]) ^ (products[9] ^ products[10] ^ products[11]))
                        ^ ((products[12] ^ products[13] ^ products[14]) ^ {{DIGIT{1'b0}}, step[0] ? 128'd0 : hash});

    // x^128 = 1 + x + x^2 + x^7.
    wire [127:0] overflow = {sum[DIGIT-1:0], {128 - DIGIT{1'b0}}};
    wire [127:0] reduced  = sum[WIDE-1:DIGIT] ^ overflow ^ overflow >> 1 ^ overflow >> 2 ^ overflow >> 7;

    integer word;
    always @(posedge clk)
        if (!resetn) begin
            hash   <= 128'd0;
            key    <= 128'd0;
            digits <= 0;
            step   <= 3'd0;
        end else begin
            step   <= {step[1:0], absorb};
            digits <= absorb ? {(step[2] ? reduced : hash) ^ block, 1'b0} : digits >> DIGIT;
            if (step != 0) hash <= reduced;
            for (word = 0; word < 4; word = word + 1)
                if (write_word == word[1:0]) begin
                    if (write_hash) hash[127-32*word-:32] <= write_data;
                    if (write_key) key[127-32*word-:32] <= write_data;
                end
        end
endmodule
