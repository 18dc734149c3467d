`default_nettype none

// Cuts a stream's words into narrower ones, or joins them into wider ones, the lowest part first. Both widths are
// powers of two, and a packet is a whole number of the wider words.
module stream_resizer #(
    parameter integer FROM = 64,
    parameter integer TO   = 64
) (
    // Equal widths need neither.
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire            clk,
    input  wire            resetn,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [FROM-1:0] s_data,
    input  wire            s_last,
    input  wire            s_valid,
    output wire            s_ready,
    output wire [  TO-1:0] m_data,
    output wire            m_last,
    output wire            m_valid,
    input  wire            m_ready
);
    generate
        if (FROM == TO) begin : same
            assign {m_data, m_last, m_valid, s_ready} = {s_data, s_last, s_valid, m_ready};
        end else if (FROM > TO) begin : cutting
            reg [$clog2(FROM/TO)-1:0] part;

            assign m_data  = s_data[{part, {$clog2(TO){1'b0}}}+:TO];
            assign m_last  = s_last && &part;
            assign m_valid = s_valid;
            assign s_ready = m_ready && &part;

            always @(posedge clk)
                if (!resetn) part <= 0;
                else if (m_valid && m_ready) part <= part + 1'b1;
        end else begin : joining
            reg [$clog2(TO/FROM)-1:0] part;
            reg [             TO-1:0] word;
            reg                       is_full, is_last;

            assign {m_data, m_last, m_valid} = {word, is_last, is_full};
            assign s_ready = !is_full || m_ready;

            always @(posedge clk)
                if (!resetn) {part, word, is_full, is_last} <= 0;
                else if (s_ready) begin
                    is_full <= s_valid && &part;
                    if (s_valid) {part, word, is_last} <= {part + 1'b1, s_data, word[TO-1:FROM], s_last};
                end
        end
    endgenerate
endmodule
