`default_nettype none

// Produces the subkeys of every pass, one a cycle, in the order in which the rounds use them.
// With three passes the middle one runs the other way (EDE).
module des_key_schedule #(
    parameter integer PASSES = 3
) (
    input  wire                 clk,
    input  wire                 resetn,
    input  wire                 start,
    input  wire                 decrypt,
    // The first key is the lowest.
    input  wire [64*PASSES-1:0] keys,
    output wire                 busy,
    // High in the cycle before each subkey.
    output reg                  subkey_follows,
    output reg  [         47:0] subkey
);
    // The source of each output bit, counted from 1 at the left, as in FIPS 46-3.
    localparam [335:0] PC1 = {
        6'd57, 6'd49, 6'd41, 6'd33, 6'd25, 6'd17, 6'd09, 6'd01, 6'd58, 6'd50, 6'd42, 6'd34, 6'd26, 6'd18,
        6'd10, 6'd02, 6'd59, 6'd51, 6'd43, 6'd35, 6'd27, 6'd19, 6'd11, 6'd03, 6'd60, 6'd52, 6'd44, 6'd36,
        6'd63, 6'd55, 6'd47, 6'd39, 6'd31, 6'd23, 6'd15, 6'd07, 6'd62, 6'd54, 6'd46, 6'd38, 6'd30, 6'd22,
        6'd14, 6'd06, 6'd61, 6'd53, 6'd45, 6'd37, 6'd29, 6'd21, 6'd13, 6'd05, 6'd28, 6'd20, 6'd12, 6'd04
    };
    localparam [287:0] PC2 = {
        6'd14, 6'd17, 6'd11, 6'd24, 6'd01, 6'd05, 6'd03, 6'd28, 6'd15, 6'd06, 6'd21, 6'd10,
        6'd23, 6'd19, 6'd12, 6'd04, 6'd26, 6'd08, 6'd16, 6'd07, 6'd27, 6'd20, 6'd13, 6'd02,
        6'd41, 6'd52, 6'd31, 6'd37, 6'd47, 6'd55, 6'd30, 6'd40, 6'd51, 6'd45, 6'd33, 6'd48,
        6'd44, 6'd49, 6'd39, 6'd56, 6'd34, 6'd53, 6'd46, 6'd42, 6'd50, 6'd36, 6'd29, 6'd32
    };
    // Rounds 1, 2, 9 and 16 rotate by one, the others by two, in either direction.
    localparam [15:0] ROTATES_BY_ONE = 16'b1000_0001_0000_0011;
    localparam [31:0] LAST_PASS      = PASSES - 1;

    function [55:0] choose_first(input [63:0] key);
        integer i;
        for (i = 0; i < 56; i = i + 1) choose_first[i] = key[64-PC1[6*i+:6]];
    endfunction

    function [47:0] choose_second(input [55:0] both);
        integer i;
        for (i = 0; i < 48; i = i + 1) choose_second[i] = both[56-PC2[6*i+:6]];
    endfunction

    function [27:0] rotate(input [27:0] half, input right, input by_one);
        if (right) rotate = by_one ? {half[0], half[27:1]} : {half[1:0], half[27:2]};
        else rotate = by_one ? {half[26:0], half[27]} : {half[25:0], half[27:26]};
    endfunction

    // Decryption begins where encryption ends, which is a whole turn and so no rotation at all.
    function [55:0] first_halves(input [63:0] key, input backwards);
        reg [55:0] chosen;
        begin
            chosen       = choose_first(key);
            first_halves = backwards ? chosen : {rotate(chosen[55:28], 1'b0, 1'b1), rotate(chosen[27:0], 1'b0, 1'b1)};
        end
    endfunction

    reg         running;
    reg  [ 1:0] pass;
    reg  [ 3:0] round;
    reg  [55:0] halves;
    reg         subkey_valid;
    wire [ 1:0] key_index = decrypt ? LAST_PASS[1:0] - pass : pass;
    wire        reversed  = decrypt ^ pass[0];
    wire        by_one    = ROTATES_BY_ONE[round];

    assign busy = running || subkey_follows || subkey_valid;

    always @(posedge clk)
        if (!resetn) begin
            running        <= 1'b0;
            pass           <= 2'd0;
            round          <= 4'd0;
            halves         <= 56'd0;
            subkey_follows <= 1'b0;
            subkey         <= 48'd0;
            subkey_valid   <= 1'b0;
        end else begin
            subkey_follows <= running;
            subkey_valid   <= subkey_follows;
            if (subkey_follows) subkey <= choose_second(halves);
            if (running) begin
                if (round == 0) halves <= first_halves(keys[64*key_index+:64], reversed);
                else halves <= {rotate(halves[55:28], reversed, by_one), rotate(halves[27:0], reversed, by_one)};
                {pass, round} <= {pass, round} + 6'd1;
                if ({pass, round} == {LAST_PASS[1:0], 4'hF}) running <= 1'b0;
            end
            if (start) begin
                running       <= 1'b1;
                {pass, round} <= 6'd0;
            end
        end
endmodule
