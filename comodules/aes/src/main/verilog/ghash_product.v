`default_nettype none

// A carry-less product with three bits: one LUT for each bit of it. As a module, it is mapped so.
module ghash_product (
    input  wire [127:0] key,
    input  wire [  2:0] bits,
    output wire [129:0] product
);
    assign product = ({key, 2'd0} & {130{bits[2]}}) ^ ({1'b0, key, 1'b0} & {130{bits[1]}})
                   ^ ({2'd0, key} & {130{bits[0]}});
endmodule
