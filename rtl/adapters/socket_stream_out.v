`default_nettype none

// Turns a stream of WIDTH bits, a power of two from 8 on, into the socket's outgoing one. Low bytes come first.
// A packet ends after `packet_bytes`, whatever `last` says; if that is 0 it ends at `last`.
// `packet_bytes` is set at least two cycles before its packet.
module socket_stream_out #(
    parameter integer WIDTH = 32
) (
    input  wire               clk,
    input  wire               resetn,
    input  wire [       27:0] packet_bytes,
    input  wire [  WIDTH-1:0] data,
    input  wire [WIDTH/8-1:0] keep,
    input  wire               last,
    input  wire               valid,
    output wire               ready,
    output reg  [       63:0] m_data,
    output reg  [        7:0] m_keep,
    output reg                m_last,
    output reg                m_valid,
    input  wire               m_ready
);
    // What moves in a cycle.
    localparam integer STEP       = WIDTH < 64 ? WIDTH : 64;
    localparam [31:0]  STEP_BYTES = STEP / 8;
    localparam [31:0]  LAST_PART  = WIDTH / STEP - 1;

    // The bytes of this packet, with those of the step that moves next.
    reg  [       27:0] sent;
    // Of a beat that is wider than the socket's.
    reg  [        7:0] parts_done;
    wire [        7:0] part      = parts_done & LAST_PART[7:0];
    // Whether packets end by their length, and whether the step that moves next reaches it.
    reg                is_counted, is_full;
    // What `sent` is, at least, in the step before a packet's last.
    reg  [       27:0] nearly_full;
    // Whether a packet has only one step, and whether the step that moves next is a packet's first.
    reg                is_one_step, is_first;
    wire               moves     = valid && (!m_valid || m_ready);
    wire [        2:0] lane      = sent[2:0] - STEP_BYTES[2:0];
    wire [STEP/8-1:0]  step_keep = keep[STEP_BYTES*part+:STEP/8];
    wire               ends_beat = part == LAST_PART[7:0] || is_full
                                   || !is_counted && last && (keep >> STEP_BYTES * part) >> STEP_BYTES == 0;
    wire               ends      = is_counted ? is_full : last && ends_beat;
    wire [        7:0] tail_keep = packet_bytes[2:0] == 0 ? 8'hFF : ~(8'hFF << packet_bytes[2:0]);

    integer at;

    assign ready = (!m_valid || m_ready) && ends_beat;

    // Compares a step ahead, as a comparison of the whole length is too slow to decide in its own cycle.
    always @(posedge clk)
        if (!resetn) {is_counted, is_one_step, nearly_full, is_full, is_first} <= 1;
        else begin
            is_counted  <= packet_bytes != 0;
            is_one_step <= packet_bytes != 0 && packet_bytes <= STEP_BYTES[27:0];
            nearly_full <= packet_bytes - STEP_BYTES[27:0];
            if (moves) {is_first, is_full} <= {ends, ends ? is_one_step : is_counted && sent >= nearly_full};
            else if (is_first) is_full <= is_one_step;
        end

    always @(posedge clk)
        if (!resetn) begin
            m_data                        <= 64'd0;
            m_keep                        <= 8'd0;
            {m_last, m_valid, parts_done} <= 0;
            sent                          <= STEP_BYTES[27:0];
        end else if (moves) begin
            if (lane == 0) m_keep <= 8'd0;
            for (at = 0; at < 8; at = at + STEP / 8)
                if (lane == at[2:0]) begin
                    m_data[8*at+:STEP] <= data[STEP*part+:STEP];
                    m_keep[at+:STEP/8] <= ends ? step_keep : {STEP / 8{1'b1}};
                end
            if (is_full) m_keep <= tail_keep;
            m_last     <= ends;
            m_valid    <= ends || sent[2:0] == 0;
            sent       <= (ends ? 28'd0 : sent) + STEP_BYTES[27:0];
            parts_done <= ends_beat ? 8'd0 : part + 8'd1;
        end else if (m_ready) m_valid <= 1'b0;
endmodule
