`default_nettype none

// Fills the copies of a table: with the words that the driver pushes, of which an entry wider than 32 bits takes
// two, and with zeros during a reset.
module table_loader #(
    parameter integer WIDTH        = 32,
    parameter integer ADDRESS_BITS = 8
) (
    input  wire                    clk,
    input  wire                    resetn,
    input  wire                    push,
    input  wire [            31:0] word,
    output wire                    write,
    output wire [ADDRESS_BITS-1:0] write_at,
    output wire [       WIDTH-1:0] write_entry
);
    localparam [0:0] IS_WIDE = WIDTH > 32;

    reg  [ADDRESS_BITS-1:0] position;
    reg  [  ADDRESS_BITS:0] wipe_at = 0;
    reg  [            31:0] low;
    reg                     has_low;
    // A narrow entry leaves the rest of its word unused.
    /* verilator lint_off UNUSEDSIGNAL */
    wire [            63:0] words = IS_WIDE ? {word, low} : {32'd0, word};
    /* verilator lint_on UNUSEDSIGNAL */
    wire                    completes = push && has_low == IS_WIDE;

    assign write       = resetn ? completes : !wipe_at[ADDRESS_BITS];
    assign write_at    = resetn ? position : wipe_at[ADDRESS_BITS-1:0];
    assign write_entry = resetn ? words[WIDTH-1:0] : {WIDTH{1'b0}};

    always @(posedge clk)
        if (resetn) wipe_at <= 0;
        else if (write) wipe_at <= wipe_at + 1'b1;

    always @(posedge clk)
        if (!resetn) {position, low, has_low} <= 0;
        else if (completes) {position, has_low} <= {position + 1'b1, 1'b0};
        else if (push) {low, has_low} <= {word, 1'b1};
endmodule
