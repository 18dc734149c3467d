`default_nettype none

// AES as a ring of UNITS rounds, which each block goes round up to PASSES times, a round every
// cycle. A block may enter every PASSES cycles: as the two numbers have no common factor, it then
// never meets one that is coming round again. Their product is 14 or 15.
//
// Each unit's register follows its S-boxes, so the last round, which mixes no columns, is only a key
// added to the right unit's output.
module aes_ring #(
    parameter integer UNITS       = 7,
    parameter integer PASSES      = 2,
    parameter [0:0]   CAN_DECRYPT = 1'b1
) (
    input  wire          clk,
    input  wire          resetn,
    input  wire [1919:0] round_keys,
    input  wire [   1:0] key_size,
    input  wire          decrypt,
    // While it is low, everything stands still.
    input  wire          advance,
    // A block may enter only while this and advance are high.
    output wire          has_room,
    input  wire [ 127:0] in_block,
    input  wire          in_valid,
    output wire [ 127:0] out_block,
    output wire          out_valid,
    output wire          empty
);
    localparam integer LAST_PHASE = PASSES - 1;

    // Bit r: a block has been through the S-boxes of r + 1 rounds.
    reg  [13:0] progress;
    reg  [ 1:0] phase;
    wire [14:0] entering = {1'b0, progress[12:0], in_valid}
                         & (key_size[1] ? 15'h3FFF : key_size[0] ? 15'hFFF : 15'h3FF);

    wire [127:0] states[0:UNITS-1];

    assign empty     = progress == 0;
    assign has_room  = phase == 0 || empty;
    assign out_valid = key_size[1] ? progress[13] : key_size[0] ? progress[11] : progress[9];
    assign out_block = key_size[1] ? states[13%UNITS] ^ round_keys[128*14+:128]
                     : key_size[0] ? states[11%UNITS] ^ round_keys[128*12+:128]
                     :               states[9%UNITS] ^ round_keys[128*10+:128];

    always @(posedge clk)
        if (!resetn) begin
            progress <= 14'd0;
            phase    <= 2'd0;
        end else if (advance) begin
            progress <= entering[13:0];
            phase    <= empty ? 2'd1 : phase == LAST_PHASE[1:0] ? 2'd0 : phase + 1'b1;
        end

    genvar u, c;
    generate
        for (u = 0; u < UNITS; u = u + 1) begin : unit
            localparam integer SECOND = u + UNITS;
            localparam integer THIRD  = u + 2 * UNITS < 14 ? u + 2 * UNITS : SECOND;

            reg  [127:0] state;
            wire [127:0] mixed, substituted;
            wire         is_first = !progress[SECOND-1] && !progress[THIRD-1];
            wire [127:0] key = is_first ? round_keys[128*u+:128]
                             : progress[SECOND-1] ? round_keys[128*SECOND+:128]
                             : round_keys[128*THIRD+:128];

            assign states[u] = state;

            // Both are steady long before a block comes, as the key is expanded first.
            wire unit_resetn, inverts;
            branch_register reset (.clk(clk), .in(resetn), .out(unit_resetn));
            branch_register direction (.clk(clk), .in(decrypt), .out(inverts));

            for (c = 0; c < 4; c = c + 1) begin : column
                aes_mix_column #(.CAN_INVERT(CAN_DECRYPT)) mix (
                    .invert(inverts), .in(states[(u+UNITS-1)%UNITS][32*c+:32]), .out(mixed[32*c+:32])
                );
            end

            aes_substitute #(.CAN_INVERT(CAN_DECRYPT)) substitute (
                .invert(inverts), .in((u == 0 && is_first ? in_block : mixed) ^ key), .out(substituted)
            );

            always @(posedge clk)
                if (!unit_resetn) state <= 128'd0;
                else if (advance && (entering[u] || entering[SECOND] || entering[THIRD])) state <= substituted;
        end
    endgenerate
endmodule
