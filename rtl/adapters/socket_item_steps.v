`default_nettype none

// Streams items through a pipeline that moves only in the cycles of its enable. After the last item it moves on
// until each has its answer. It takes one packet after a reset.
module socket_item_steps #(
    // The steps until the first answer is out, or 0 if `begins` tells.
    parameter integer LATENCY = 0
) (
    input  wire clk,
    input  wire resetn,
    input  wire s_last,
    input  wire s_valid,
    output wire s_ready,
    output wire enable,
    input  wire begins,
    output wire m_valid,
    input  wire m_ready
);
    localparam [31:0] STEPS = LATENCY;

    reg [19:0] owed, steps;
    // Whether the core's outputs are new, and have not left.
    reg        is_new;
    reg        has_begun, has_ended, is_owing;

    wire enters = s_valid && s_ready;
    wire leaves = m_valid && m_ready;

    assign m_valid = is_new && is_owing && (has_begun || LATENCY == 0 && begins);
    assign s_ready = !m_valid || m_ready;
    assign enable  = s_ready && (s_valid || has_ended && is_owing);

    always @(posedge clk)
        if (!resetn) {owed, steps, is_new, has_begun, has_ended, is_owing} <= 0;
        else begin
            if (enters != leaves) begin
                owed     <= owed + {{19{leaves}}, 1'b1};
                is_owing <= enters || owed != 1;
            end
            if (enable) steps <= steps + 1'b1;
            if (s_ready) is_new <= enable;
            if (LATENCY == 0 ? m_valid : enable && steps == STEPS[19:0] - 1'b1) has_begun <= 1'b1;
            if (enters && s_last) has_ended <= 1'b1;
        end
endmodule
