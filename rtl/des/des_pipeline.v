`default_nettype none

// PASSES of DES, unrolled at two rounds a stage. It takes a block in every cycle that `advance` is high.
module des_pipeline #(
    parameter integer PASSES = 3
) (
    input  wire        clk,
    input  wire        resetn,
    // High in the cycle before each subkey.
    input  wire        subkey_follows,
    input  wire [47:0] subkey,
    input  wire        advance,
    input  wire [63:0] in_block,
    input  wire        in_last,
    input  wire        in_valid,
    output wire [63:0] out_block,
    output wire        out_last,
    output wire        out_valid,
    output wire        empty
);
    localparam integer STAGES = 8 * PASSES;

    // The initial permutation transposes the block as a square of bits, and reorders its rows. All of that is only
    // wires. It is written on whole words, which simulate several times faster than 64 single bits.
    function [63:0] exchange(input [63:0] v, input [63:0] lower, input integer distance);
        exchange = v & ~(lower | lower << distance) | (v & lower) << distance | v >> distance & lower;
    endfunction

    function [63:0] transpose(input [63:0] v);
        transpose = exchange(exchange(exchange(v, {4{16'h00AA}}, 7), {2{32'h0000CCCC}}, 14), 64'hF0F0F0F0, 28);
    endfunction

    function [63:0] reverse_rows(input [63:0] v);
        reverse_rows = exchange(exchange(exchange(v, {4{16'h00FF}}, 8), {2{32'h0000FFFF}}, 16), 64'hFFFFFFFF, 32);
    endfunction

    function [63:0] permute(input [63:0] v);
        reg [63:0] t;
        begin
            t       = transpose(reverse_rows(v));
            permute = {t[55:48], t[39:32], t[23:16], t[7:0], t[63:56], t[47:40], t[31:24], t[15:8]};
        end
    endfunction

    function [63:0] unpermute(input [63:0] v);
        unpermute = reverse_rows(transpose(
            {v[31:24], v[63:56], v[23:16], v[55:48], v[15:8], v[47:40], v[7:0], v[39:32]}));
    endfunction

    reg  [  63:0] entered;
    reg  [STAGES:0] valid;
    reg  [STAGES:0] last;
    wire [  63:0] blocks [0:STAGES]  /* verilator split_var */;
    wire [  63:0] subkeys[0:STAGES]  /* verilator split_var */;

    assign blocks[0]       = entered;
    assign subkeys[STAGES] = {2'd0, subkey[47:42], 2'd0, subkey[35:30], 2'd0, subkey[23:18], 2'd0, subkey[11:6],
                              2'd0, subkey[41:36], 2'd0, subkey[29:24], 2'd0, subkey[17:12], 2'd0, subkey[5:0]};
    assign out_block       = unpermute(blocks[STAGES]);
    assign out_valid       = valid[STAGES];
    assign out_last        = last[STAGES];
    assign empty           = valid == 0;

    always @(posedge clk)
        if (!resetn) begin
            entered <= 64'd0;
            valid   <= 0;
            last    <= 0;
        end else if (advance) begin
            if (in_valid) entered <= permute(in_block);
            valid <= {valid[STAGES-1:0], in_valid};
            last  <= {last[STAGES-1:0], in_last};
        end

    genvar i;
    generate
        // The reset and the subkeys' shift reach nearly every flip-flop, so each four stages have their own.
        for (i = 0; i < STAGES / 4; i = i + 1) begin : branch
            wire late_resetn, shift;

            branch_register reset (.clk(clk), .in(resetn), .out(late_resetn));
            branch_register shifting (.clk(clk), .in(subkey_follows), .out(shift));
        end

        for (i = 0; i < STAGES; i = i + 1) begin : stage
            wire        late_resetn = branch[i/4].late_resetn;
            wire        shift       = branch[i/4].shift;
            wire [63:0] between;
            wire [31:0] left, right;
            reg  [63:0] block;

            des_round first (
                .clk(clk), .resetn(late_resetn), .shift(shift), .next_subkey(between), .subkey(subkeys[i]),
                .source(blocks[i][31:0]), .target(blocks[i][63:32]), .mixed(left)
            );
            des_round second (
                .clk(clk), .resetn(late_resetn), .shift(shift), .next_subkey(subkeys[i+1]), .subkey(between),
                .source(left), .target(blocks[i][31:0]), .mixed(right)
            );

            assign blocks[i+1] = block;

            // A pass ends with its halves swapped. Between passes the permutations cancel.
            always @(posedge clk)
                if (!late_resetn) block <= 64'd0;
                else if (advance && valid[i]) block <= i % 8 == 7 ? {right, left} : {left, right};
        end
    endgenerate
endmodule
