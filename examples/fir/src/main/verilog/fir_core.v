`default_nettype none
`include "axil.vh"

// A FIR filter of 32 taps, a sample in every cycle. FilterHardware.java has the addresses.
//
// forgets: yes
module fir_core (
`include "socket_ports.vh"
);
    `include "fir_registers.vh"

    localparam integer TAPS   = 2 * WORDS_COEFFICIENTS;
    // The history, the products, five levels of sums, and the saturation.
    localparam integer STAGES = 8;

    wire               write;
    wire [       15:0] write_addr;
    wire [       31:0] write_data;
    reg  [16*TAPS-1:0] taps;
    // The newest sample is the highest.
    reg  [16*TAPS-1:0] history;
    // Which of a beat's four samples goes in next, and comes out next.
    reg  [        1:0] lane_in, lane_out;
    reg  [ STAGES-1:0] valid, last;
    reg  [       47:0] gathered;
    wire [       15:0] result;

    wire advance = !m_axis_tvalid || m_axis_tready;
    wire taking  = s_axis_tvalid && advance;

    assign s_axis_tready = advance && lane_in == 3;
    assign m_axis_tvalid = valid[STAGES-1] && lane_out == 3;
    assign m_axis_tdata  = {result, gathered};
    assign m_axis_tlast  = last[STAGES-1];
    assign m_axis_tkeep  = 8'hFF;
    assign irq           = 1'b0;

    fir_sum #(.TAPS(TAPS)) tree (.clk(clk), .advance(advance), .taps(taps), .history(history), .result(result));

    always @(posedge clk)
        if (!resetn) {lane_in, lane_out, valid, last, gathered} <= 0;
        else if (advance) begin
            valid <= {valid[STAGES-2:0], taking};
            last  <= {last[STAGES-2:0], s_axis_tlast};
            if (taking) lane_in <= lane_in + 1'b1;
            if (valid[STAGES-1]) {lane_out, gathered} <= {lane_out + 1'b1, result, gathered[47:16]};
        end

    integer word;
    always @(posedge clk)
        if (!resetn) {taps, history} <= 0;
        else if (taking) history <= {s_axis_tdata[{lane_in, 4'd0}+:16], history[16*TAPS-1:16]};
        else if (write)
            for (word = 0; word < TAPS / 2; word = word + 1) begin
                if (write_addr == ADDR_COEFFICIENTS + {word[13:0], 2'd0}) taps[32*word+:32] <= write_data;
                if (write_addr == ADDR_HISTORY + {word[13:0], 2'd0}) history[32*word+:32] <= write_data;
            end

    wire [8:0] read_at = {s_axi_araddr[5:2], 5'd0};

    axil_registers #(.ID(CORE_ID), .VERSION(CORE_VERSION)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data),
        .read_data(s_axi_araddr[15:6] == ADDR_HISTORY[15:6] ? history[read_at+:32] : taps[read_at+:32])
    );
endmodule
