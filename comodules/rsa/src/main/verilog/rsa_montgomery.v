`default_nettype none

// Montgomery multiplication in Orup's form, which needs no product to find a quotient digit and no
// final subtraction. With a modulus N' that is -1 modulo 2^64, and M = (N' + 1) / 2^64, each row is
//
//     S = S / 2^64 + (S mod 2^64) * M + A[row] * B
//
// and after as many rows as the numbers have words, n, S = A * B / 2^(64 (n - 1)) modulo N'. If that
// power is above 4 N', then S is below 2 N' whenever A and B are.
//
// It takes a word every cycle, with no pause between rows or products. A row has at least ten.
module rsa_montgomery (
    input  wire        clk,
    input  wire        resetn,
    input  wire        wipe,
    input  wire [ 6:0] wipe_at,

    // These describe the three words that come a cycle later. The tag comes back with the result.
    input  wire        valid,
    input  wire [ 6:0] column,
    input  wire        first_row,
    input  wire        last_row,
    input  wire        last_column,
    input  wire        tag,
    input  wire [63:0] a_word,
    input  wire [63:0] b_word,
    input  wire [63:0] m_word,

    output wire        busy,
    output wire        result_valid,
    output wire [ 6:0] result_column,
    output wire        result_tag,
    output reg  [63:0] result_word
);
    // Bit or field s: what was described s + 1 cycles ago.
    reg  [  7:0] valids, last_rows, tags;
    reg  [  4:0] first_rows;
    reg  [  5:0] last_columns;
    reg  [ 55:0] columns;

    reg  [ 63:0] next_quotient, quotient;
    wire [127:0] ab, qm;
    wire [ 63:0] sum_word;
    reg  [ 63:0] shifted_word;
    reg  [ 65:0] lows;
    reg  [ 64:0] highs, earlier_highs;
    reg  [  2:0] carry;

    assign busy          = valids != 0;
    assign result_valid  = valids[7] && last_rows[7];
    assign result_column = columns[55:49];
    assign result_tag    = tags[7];

    rsa_multiplier times_b (.clk(clk), .a(a_word), .b(b_word), .wanted(valids[4]), .product(ab));
    rsa_multiplier times_m (.clk(clk), .a(quotient), .b(m_word), .wanted(valids[4]), .product(qm));

    rsa_memory sum (
        .clk(clk), .write(wipe || valids[7]), .write_at(wipe ? wipe_at : result_column),
        .write_word(wipe ? 64'd0 : result_word), .read_at(columns[27:21] + 1'b1), .read_word(sum_word)
    );

    always @(posedge clk) begin
        valids       <= resetn ? {valids[6:0], valid} : 8'd0;
        last_rows    <= {last_rows[6:0], last_row};
        tags         <= {tags[6:0], tag};
        first_rows   <= {first_rows[3:0], first_row};
        last_columns <= {last_columns[4:0], last_column};
        columns      <= {columns[48:0], column};
    end

    // Idle, it takes in zeros, so it comes to rest and keeps no secret.
    always @(posedge clk) begin
        if (!resetn) next_quotient <= 64'd0;
        else if (valids[7] && result_column == 0) next_quotient <= result_word;
        if (!valid || first_row) quotient <= 64'd0;
        else if (column == 0) quotient <= next_quotient;

        shifted_word  <= !valids[4] || first_rows[4] || last_columns[4] ? 64'd0 : sum_word;
        lows          <= {2'd0, ab[63:0]} + {2'd0, qm[63:0]} + {2'd0, shifted_word};
        highs         <= !last_columns[5] ? {1'b0, ab[127:64]} + {1'b0, qm[127:64]} : 65'd0;
        earlier_highs <= highs;
        {carry, result_word} <= valids[6] ? {1'b0, lows} + {2'd0, earlier_highs} + {64'd0, carry} : 67'd0;
    end
endmodule
