`default_nettype none

// Drives an address channel through `words` words of 8 bytes, in bursts that end at lines of 128 bytes.
module socket_bursts (
    input  wire        clk,
    input  wire        resetn,
    // Only while `valid` is low.
    input  wire        start,
    input  wire [31:3] first,
    input  wire [24:0] words,
    output wire [31:0] addr,
    output wire [ 7:0] len,
    output wire        valid,
    input  wire        ready
);
    reg  [31:3] at;
    reg  [24:0] left;
    wire [ 3:0] to_line_end = ~at[6:3];
    wire        is_last     = left <= {21'd0, to_line_end};

    assign addr  = {at, 3'd0};
    assign len   = {4'd0, is_last ? left[3:0] - 4'd1 : to_line_end};
    assign valid = left != 0;

    always @(posedge clk)
        if (!resetn) {at, left} <= 0;
        else if (start) {at, left} <= {first, words};
        else if (valid && ready) begin
            at   <= {at[31:7] + 25'd1, 4'd0};
            left <= is_last ? 25'd0 : left + {21'h1F_FFFF, at[6:3]};
        end
endmodule
