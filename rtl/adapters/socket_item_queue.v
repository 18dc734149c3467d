`default_nettype none

// A queue whose head is in a register. Its user never pushes more than it holds. A reset erases a word in each cycle.
module socket_item_queue #(
    parameter integer WIDTH      = 32,
    parameter integer DEPTH_BITS = 6
) (
    input  wire             clk,
    input  wire             resetn,
    input  wire             push,
    input  wire [WIDTH-1:0] push_data,
    output reg  [WIDTH-1:0] head,
    output reg              valid,
    input  wire             ready
);
    reg [   WIDTH-1:0] words[0:(1<<DEPTH_BITS)-1];
    reg [DEPTH_BITS:0] push_at, pop_at;
    reg [DEPTH_BITS:0] wipe_at = 0;

    wire                  wiping   = !resetn && !wipe_at[DEPTH_BITS];
    wire                  pops     = push_at != pop_at && (!valid || ready);
    wire [DEPTH_BITS-1:0] write_at = resetn ? push_at[DEPTH_BITS-1:0] : wipe_at[DEPTH_BITS-1:0];

    always @(posedge clk) if (resetn ? push : wiping) words[write_at] <= resetn ? push_data : {WIDTH{1'b0}};

    always @(posedge clk)
        if (!resetn) head <= 0;
        else if (pops) head <= words[pop_at[DEPTH_BITS-1:0]];

    always @(posedge clk)
        if (resetn) wipe_at <= 0;
        else if (wiping) wipe_at <= wipe_at + 1'b1;

    always @(posedge clk)
        if (!resetn) {push_at, pop_at, valid} <= 0;
        else begin
            if (push) push_at <= push_at + 1'b1;
            if (pops) pop_at <= pop_at + 1'b1;
            valid <= pops || valid && !ready;
        end
endmodule
