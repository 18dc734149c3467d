`default_nettype none

// Holds the key, and expands it a word every cycle into the round keys, in the order of their use.
// For decryption that is backwards, with InvMixColumns applied to all but the first and the last.
module aes_key_schedule #(
    parameter [0:0] CAN_DECRYPT = 1'b1
) (
    input  wire          clk,
    input  wire          resetn,
    // Shifts in a word of the key, first word first. Expanding uses the key up.
    input  wire          load,
    input  wire [  31:0] load_word,
    input  wire          start,
    // 0, 1 or 2 for a key of 128, 192 or 256 bits. Both are steady from the cycle after start.
    input  wire [   1:0] key_size,
    input  wire          decrypt,
    output wire          busy,
    output reg  [1919:0] round_keys
);
    // The latest words, the newest lowest.
    reg  [255:0] window;
    reg          expanding;
    reg  [  5:0] index;
    reg  [  2:0] place;
    reg  [  7:0] round_constant;

    reg          storing;
    reg          wiping;
    reg  [  5:0] store_at;
    reg          store_mixed;
    reg  [ 31:0] store_word;

    wire [  3:0] rounds     = 4'd10 + {1'b0, key_size, 1'b0};
    wire [  2:0] last_place = 3'd3 + {key_size, 1'b0};
    wire [  3:0] round      = index[5:2];
    wire [ 31:0] newest     = window[31:0];
    wire [ 31:0] oldest     = key_size[1] ? window[255:224] : key_size[0] ? window[191:160] : window[127:96];
    wire [ 31:0] substituted;
    wire [ 31:0] mixed;

    // The window runs a whole key ahead, so the word that leaves it is the one to store.
    wire [ 31:0] feedback = place == 0 ? {substituted[23:16] ^ round_constant, substituted[15:0], substituted[31:24]}
                          : place == 4 && key_size[1] ? substituted
                          : newest;

    assign busy = expanding || storing;

    genvar i;
    generate
        for (i = 0; i < 4; i = i + 1) begin : lane
            aes_sbox box (.in(newest[8*i+:8]), .out(substituted[8*i+:8]));
        end
    endgenerate

    aes_mix_column unmix (.invert(1'b1), .in(store_word), .out(mixed));

    always @(posedge clk)
        if (!resetn) window <= 256'd0;
        else if (expanding || load) window <= {window[223:0], expanding ? oldest ^ feedback : load_word};

    always @(posedge clk)
        if (!resetn || start) begin
            expanding      <= resetn;
            index          <= 6'd0;
            place          <= 3'd0;
            round_constant <= 8'd1;
        end else if (expanding) begin
            expanding <= index != {rounds, 2'd3};
            index     <= index + 1'b1;
            place     <= place == last_place ? 3'd0 : place + 1'b1;
            if (place == 0) round_constant <= {round_constant[6:0], 1'b0} ^ (round_constant[7] ? 8'h1B : 8'h00);
        end

    always @(posedge clk) begin
        storing     <= resetn && expanding;
        wiping      <= !resetn;
        store_at    <= {decrypt ? rounds - round : round, ~index[1:0]};
        store_mixed <= CAN_DECRYPT && decrypt && round != 0 && round != rounds;
        store_word  <= resetn ? oldest : 32'd0;
    end

    wire [31:0] stored = store_mixed ? mixed : store_word;

    // A reset stores zero in every word, which spares 1,920 flip-flops a wire of their own for it.
    integer word;
    always @(posedge clk)
        if (storing || wiping)
            for (word = 0; word < 60; word = word + 1)
                if (wiping || store_at == word[5:0]) round_keys[32*word+:32] <= stored;
endmodule
