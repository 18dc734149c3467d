`default_nettype none

// Remembers a few bits of each burst under way, oldest first. An imported core may have a `fifo` of its own, so
// the adapters use none.
module socket_tag_queue #(
    parameter integer WIDTH = 1
) (
    input  wire             clk,
    input  wire             resetn,
    input  wire             push,
    input  wire [WIDTH-1:0] tag,
    input  wire             pop,
    output wire [WIDTH-1:0] oldest,
    output wire             empty,
    output wire             full
);
    reg [WIDTH-1:0] tags[0:31];
    reg [      5:0] pushed, popped;
    // RAM has no reset, so it is overwritten during one.
    reg [      5:0] wipe_at = 6'd0;
    wire            wiping  = !resetn && !wipe_at[5];

    assign oldest = tags[popped[4:0]];
    assign empty  = pushed == popped;
    assign full   = pushed == (popped ^ 6'd32);

    always @(posedge clk) begin
        if (resetn ? push : wiping) tags[resetn ? pushed[4:0] : wipe_at[4:0]] <= resetn ? tag : {WIDTH{1'b0}};
        wipe_at <= resetn ? 6'd0 : wipe_at + {5'd0, wiping};
        pushed  <= resetn ? pushed + {5'd0, push} : 6'd0;
        popped  <= resetn ? popped + {5'd0, pop} : 6'd0;
    end
endmodule
