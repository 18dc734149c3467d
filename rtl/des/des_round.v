`default_nettype none

// One Feistel round with its own subkey register: mixed = target ^ f(source, subkey).
module des_round (
    input  wire        clk,
    input  wire        resetn,
    // Subkeys reach their rounds through a shift chain.
    input  wire        shift,
    input  wire [47:0] next_subkey,
    output reg  [47:0] subkey,
    input  wire [31:0] source,
    input  wire [31:0] target,
    output wire [31:0] mixed
);
    // The expansion E is eight overlapping windows on this.
    wire [33:0] wrapped = {source[0], source, source[31]};
    wire [31:0] f;

    des_substitute substitute (
        .in1(wrapped[33:28] ^ subkey[47:42]), .in2(wrapped[29:24] ^ subkey[41:36]),
        .in3(wrapped[25:20] ^ subkey[35:30]), .in4(wrapped[21:16] ^ subkey[29:24]),
        .in5(wrapped[17:12] ^ subkey[23:18]), .in6(wrapped[13:8] ^ subkey[17:12]),
        .in7(wrapped[9:4] ^ subkey[11:6]), .in8(wrapped[5:0] ^ subkey[5:0]),
        .out(f)
    );

    assign mixed = target ^ f;

    always @(posedge clk)
        if (!resetn) subkey <= 48'd0;
        else if (shift) subkey <= next_subkey;
endmodule
