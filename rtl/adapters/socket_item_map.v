`default_nettype none

// Streams items through a core that answers each with one, and whose answers cannot wait. So it gets an item only
// while the queue has room for all that it owes. With BLOCK, it gets so many items without a gap between them.
module socket_item_map #(
    parameter integer IN         = 32,
    parameter integer OUT        = 32,
    parameter integer BLOCK      = 1,
    // The queues hold at least two blocks. The rate falls if the core's latency is more than the rest.
    parameter integer DEPTH_BITS = 6
) (
    input  wire           clk,
    input  wire           resetn,
    input  wire [ IN-1:0] s_data,
    input  wire           s_valid,
    output wire           s_ready,
    output wire [ IN-1:0] item,
    output wire           offered,
    input  wire           taken,
    input  wire [OUT-1:0] result,
    input  wire           answered,
    output wire [OUT-1:0] m_data,
    output wire           m_valid,
    input  wire           m_ready
);
    localparam [31:0] BLOCK_ITEMS = BLOCK;

    // The items that have come in and whose answers have not left. Its top bit says that there is no more room.
    reg  [DEPTH_BITS:0] owed;
    wire                enters = s_valid && s_ready;
    wire                leaves = m_valid && m_ready;

    always @(posedge clk)
        if (!resetn) owed <= 0;
        else if (enters != leaves) owed <= owed + {{DEPTH_BITS{leaves}}, 1'b1};

    generate
        if (BLOCK == 1) begin : singly
            assign item    = s_data;
            assign offered = s_valid && !owed[DEPTH_BITS];
            assign s_ready = taken && !owed[DEPTH_BITS];
        end else begin : in_blocks
            reg  [DEPTH_BITS:0] gathered, passed, blocks;
            wire                has_item;
            wire                completes = enters && gathered == BLOCK_ITEMS[DEPTH_BITS:0] - 1'b1;
            wire                passes    = offered && taken;
            wire                finishes  = passes && passed == BLOCK_ITEMS[DEPTH_BITS:0] - 1'b1;

            assign s_ready = !owed[DEPTH_BITS];
            assign offered = has_item && blocks != 0;

            socket_item_queue #(.WIDTH(IN), .DEPTH_BITS(DEPTH_BITS)) items (
                .clk(clk), .resetn(resetn), .push(enters), .push_data(s_data),
                .head(item), .valid(has_item), .ready(passes)
            );

            always @(posedge clk)
                if (!resetn) {gathered, passed, blocks} <= 0;
                else begin
                    if (enters) gathered <= completes ? 0 : gathered + 1'b1;
                    if (passes) passed <= finishes ? 0 : passed + 1'b1;
                    if (completes != finishes) blocks <= blocks + {{DEPTH_BITS{finishes}}, 1'b1};
                end
        end
    endgenerate

    socket_item_queue #(.WIDTH(OUT), .DEPTH_BITS(DEPTH_BITS)) answers (
        .clk(clk), .resetn(resetn), .push(answered), .push_data(result),
        .head(m_data), .valid(m_valid), .ready(m_ready)
    );
endmodule
