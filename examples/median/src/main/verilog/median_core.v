`default_nettype none
`include "axil.vh"

// Filters an image from memory to memory, eight pixels in each cycle. It reads the first and the last row three
// times, which stands for the rows beyond the edge. Its row buffer takes longer to wipe than a reset lasts, so it
// does not forget.
module median_core (
`include "memory_socket_ports.vh"
);
    `include "median_registers.vh"

    wire        write;
    wire [15:0] write_addr;
    /* verilator lint_off UNUSEDSIGNAL */
    wire [31:0] write_data;
    /* verilator lint_on UNUSEDSIGNAL */
    reg  [31:3] source, target;
    reg  [ 9:0] row_words;
    reg  [24:0] rows, words;
    // Rows that have been asked for, and that have not; words that have been written, and that have not.
    reg  [ 1:0] rows_asked;
    reg  [24:0] rows_left, words_left;
    reg  [ 3:0] words_in_line;

    wire         start     = write && write_addr == ADDR_START;
    wire         next_row  = rows_left != 0 && !m_axi_arvalid;
    wire         advance   = !m_axi_wvalid || m_axi_wready;
    wire [479:0] window;
    wire         window_valid;

    axil_registers #(.ID(CORE_ID), .VERSION(CORE_VERSION)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_data(32'd0)
    );

    socket_bursts reads (
        .clk(clk), .resetn(resetn), .start(next_row), .first(source), .words({15'd0, row_words}),
        .addr(m_axi_araddr), .len(m_axi_arlen), .valid(m_axi_arvalid), .ready(m_axi_arready)
    );

    median_window neighbours (
        .clk(clk), .restart(!resetn || start), .advance(advance), .row_words(row_words),
        .pixels(m_axi_rdata), .pixels_valid(m_axi_rvalid), .window(window), .window_valid(window_valid)
    );

    median_select medians (
        .clk(clk), .resetn(resetn), .advance(advance), .window(window), .window_valid(window_valid),
        .pixels(m_axi_wdata), .pixels_valid(m_axi_wvalid)
    );

    socket_bursts writes (
        .clk(clk), .resetn(resetn), .start(start), .first(target), .words(words),
        .addr(m_axi_awaddr), .len(m_axi_awlen), .valid(m_axi_awvalid), .ready(m_axi_awready)
    );

    assign {m_axi_arsize, m_axi_arburst, m_axi_awsize, m_axi_awburst} = {2{3'd3, 2'b01}};
    assign {m_axi_rready, m_axi_wstrb, m_axi_bready} = {advance, 8'hFF, 1'b1};
    // Every buffer begins a line of 16 words.
    assign m_axi_wlast = &words_in_line || words_left == 25'd1;
    assign {s_axis_tready, m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tvalid} = 0;
    assign irq = words_left == 0;

    always @(posedge clk)
        if (!resetn) {rows_left, words_left} <= 0;
        else if (start) begin
            {rows_asked, words_in_line} <= 0;
            {rows_left, words_left}     <= {rows + 25'd4, words};
        end else begin
            if (next_row) {rows_asked, rows_left} <= {rows_asked + {1'b0, !rows_asked[1]}, rows_left - 25'd1};
            if (m_axi_wvalid && m_axi_wready) {words_in_line, words_left} <= {words_in_line + 4'd1, words_left - 25'd1};
        end

    always @(posedge clk)
        if (write) begin
            if (write_addr == ADDR_SOURCE) source <= write_data[31:3];
            if (write_addr == ADDR_TARGET) target <= write_data[31:3];
            if (write_addr == ADDR_ROW_WORDS) row_words <= write_data[9:0];
            if (write_addr == ADDR_ROWS) rows <= write_data[24:0];
            if (write_addr == ADDR_WORDS) words <= write_data[24:0];
        end else if (next_row && rows_asked[1] && rows_left > 25'd3) source <= source + {19'd0, row_words};
endmodule
