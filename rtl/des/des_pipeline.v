`default_nettype none

// PASSES of DES, unrolled at two rounds a stage. It takes a block in every cycle that `advance` is high.
module des_pipeline #(
    parameter integer PASSES = 3
) (
    input  wire        clk,
    input  wire        resetn,
    input  wire        subkey_valid,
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

    // The initial permutation is regular: where it takes bit i from, with bit 0 at the right.
    function integer initial_source(input integer i);
        initial_source = 8 * (7 - i % 8) + (i < 32 ? 2 * (i / 8) + 1 : 2 * (i / 8 - 4));
    endfunction

    reg  [  63:0] entered;
    reg  [STAGES:0] valid;
    reg  [STAGES:0] last;
    wire [  63:0] permuted;
    wire [  63:0] blocks [0:STAGES]  /* verilator split_var */;
    wire [  47:0] subkeys[0:STAGES]  /* verilator split_var */;

    assign blocks[0]       = entered;
    assign subkeys[STAGES] = subkey;
    assign out_valid       = valid[STAGES];
    assign out_last        = last[STAGES];
    assign empty           = valid == 0;

    always @(posedge clk)
        if (!resetn) begin
            entered <= 64'd0;
            valid   <= 0;
            last    <= 0;
        end else if (advance) begin
            if (in_valid) entered <= permuted;
            valid <= {valid[STAGES-1:0], in_valid};
            last  <= {last[STAGES-1:0], in_last};
        end

    genvar i;
    generate
        for (i = 0; i < 64; i = i + 1) begin : permutation
            assign permuted[i]                  = in_block[initial_source(i)];
            assign out_block[initial_source(i)] = blocks[STAGES][i];
        end

        for (i = 0; i < STAGES; i = i + 1) begin : stage
            wire [47:0] between;
            wire [31:0] left, right;
            reg  [63:0] block;

            des_round first (
                .clk(clk), .resetn(resetn), .shift(subkey_valid), .next_subkey(between), .subkey(subkeys[i]),
                .source(blocks[i][31:0]), .target(blocks[i][63:32]), .mixed(left)
            );
            des_round second (
                .clk(clk), .resetn(resetn), .shift(subkey_valid), .next_subkey(subkeys[i+1]), .subkey(between),
                .source(left), .target(blocks[i][31:0]), .mixed(right)
            );

            assign blocks[i+1] = block;

            // A pass ends with its halves swapped. Between passes the permutations cancel.
            always @(posedge clk)
                if (!resetn) block <= 64'd0;
                else if (advance && valid[i]) block <= i % 8 == 7 ? {right, left} : {left, right};
        end
    endgenerate
endmodule
