`default_nettype none

// A queue of 64 words in block RAM, of which the static design has more to spare than of LUTs. Its user never pushes
// it when full. A word reaches `head` two cycles after its push at the earliest.
module block_fifo #(
    parameter integer WIDTH = 64
) (
    input  wire             clk,
    input  wire             resetn,
    input  wire             push,
    input  wire [WIDTH-1:0] push_data,
    // A bit beside each word, which reaches `head_mark` early in the cycle.
    input  wire             push_mark,
    input  wire             pop,
    output reg  [WIDTH-1:0] head,
    output reg              head_mark,
    output reg              has_head,
    output reg  [      6:0] count
);
    (* ram_style = "block", no_rw_check *) reg [WIDTH-1:0] words[0:63];
    (* ram_style = "distributed" *) reg marks[0:63];
    reg  [5:0] push_at, pop_at;
    wire [5:0] head_at = pop ? pop_at + 6'd1 : pop_at;

    always @(posedge clk) begin
        if (push) words[push_at] <= push_data;
        if (push) marks[push_at] <= push_mark;
        head      <= words[head_at];
        head_mark <= marks[head_at];
    end

    always @(posedge clk)
        if (!resetn) {push_at, pop_at, count, has_head} <= 0;
        else begin
            has_head <= count[6:1] != 0 || count[0] && !pop;
            pop_at   <= head_at;
            if (push) push_at <= push_at + 6'd1;
            if (push != pop) count <= count + {{6{pop}}, 1'b1};
        end
endmodule
