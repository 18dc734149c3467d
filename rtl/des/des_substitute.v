`default_nettype none

// The eight S-boxes of FIPS 46-3 followed by the permutation P. Each box's table is permuted at
// elaboration: that is the same 32 LUTs, and simulates as eight look-ups instead of 32 bit moves.
module des_substitute (
    input  wire [ 5:0] in1, in2, in3, in4, in5, in6, in7, in8,
    output wire [31:0] out
);
    // Four rows of sixteen entries, as the standard prints them.
    localparam [255:0] S1 = 256'hE4D12FB83A6C5907_0F74E2D1A6CB9538_41E8D62BFC973A50_FC8249175B3EA06D;
    localparam [255:0] S2 = 256'hF18E6B34972DC05A_3D47F28EC01A69B5_0E7BA4D158C6932F_D8A13F42B67C05E9;
    localparam [255:0] S3 = 256'hA09E63F51DC7B428_D709346A285ECBF1_D6498F30B12C5AE7_1AD069874FE3B52C;
    localparam [255:0] S4 = 256'h7DE3069A1285BC4F_D8B56F03472C1AE9_A690CB7DF13E5284_3F06A1D8945BC72E;
    localparam [255:0] S5 = 256'h2C417AB6853FD0E9_EB2C47D150FA3986_421BAD78F9C5630E_B8C71E2D6F09A453;
    localparam [255:0] S6 = 256'hC1AF92680D34E75B_AF427C9561DE0B38_9EF528C3704A1DB6_432C95FABE17608D;
    localparam [255:0] S7 = 256'h4B2EF08D3C975A61_D0B7491AE35C2F86_14BDC37EAF680592_6BD814A7950FE23C;
    localparam [255:0] S8 = 256'hD2846FB1A93E50C7_1FD8A374C56B0E92_7B419CE206ADF358_21E74A8DFC90356B;

    // The source of each output bit, counted from 1 at the left.
    localparam [191:0] P = {
        6'd16, 6'd07, 6'd20, 6'd21, 6'd29, 6'd12, 6'd28, 6'd17, 6'd01, 6'd15, 6'd23, 6'd26, 6'd05, 6'd18, 6'd31, 6'd10,
        6'd02, 6'd08, 6'd24, 6'd14, 6'd32, 6'd27, 6'd03, 6'd09, 6'd19, 6'd13, 6'd30, 6'd06, 6'd22, 6'd11, 6'd04, 6'd25
    };

    function [2047:0] permuted_table(input [255:0] box, input integer number);
        integer entry, printed_at, i;
        reg [31:0] substituted, permuted;
        begin
            for (entry = 0; entry < 64; entry = entry + 1) begin
                // The outer bits choose the row, the inner four the column.
                printed_at  = (entry & 32) + (entry & 1) * 16 + (entry / 2 & 15);
                substituted = {28'd0, box[4*(63-printed_at)+:4]} << 4 * (8 - number);
                for (i = 0; i < 32; i = i + 1) permuted[i] = substituted[32-P[6*i+:6]];
                permuted_table[32*entry+:32] = permuted;
            end
        end
    endfunction

    localparam [2047:0] SP1 = permuted_table(S1, 1);
    localparam [2047:0] SP2 = permuted_table(S2, 2);
    localparam [2047:0] SP3 = permuted_table(S3, 3);
    localparam [2047:0] SP4 = permuted_table(S4, 4);
    localparam [2047:0] SP5 = permuted_table(S5, 5);
    localparam [2047:0] SP6 = permuted_table(S6, 6);
    localparam [2047:0] SP7 = permuted_table(S7, 7);
    localparam [2047:0] SP8 = permuted_table(S8, 8);

    assign out = SP1[32*in1+:32] | SP2[32*in2+:32] | SP3[32*in3+:32] | SP4[32*in4+:32]
               | SP5[32*in5+:32] | SP6[32*in6+:32] | SP7[32*in7+:32] | SP8[32*in8+:32];
endmodule
