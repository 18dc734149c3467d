`default_nettype none
`include "axil.vh"

// Copies BYTES from SOURCE to TARGET, a word in each cycle. Every buffer begins a line of 128 bytes, so the
// bursts of both ways are alike.
//
// forgets: yes
module copy_core (
`include "memory_socket_ports.vh"
);
    `include "copy_registers.vh"

    wire        write;
    wire [15:0] write_addr;
    /* verilator lint_off UNUSEDSIGNAL */
    wire [31:0] write_data;
    /* verilator lint_on UNUSEDSIGNAL */
    reg  [31:3] source, target;
    reg  [24:0] words, left;
    reg  [ 7:0] last_strobes;
    wire        start = write && write_addr == ADDR_START;

    axil_registers #(.ID(CORE_ID), .VERSION(CORE_VERSION)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_data(32'd0)
    );

    socket_bursts reads (
        .clk(clk), .resetn(resetn), .start(start), .first(source), .words(words),
        .addr(m_axi_araddr), .len(m_axi_arlen), .valid(m_axi_arvalid), .ready(m_axi_arready)
    );

    socket_bursts writes (
        .clk(clk), .resetn(resetn), .start(start), .first(target), .words(words),
        .addr(m_axi_awaddr), .len(m_axi_awlen), .valid(m_axi_awvalid), .ready(m_axi_awready)
    );

    assign {m_axi_arsize, m_axi_arburst, m_axi_awsize, m_axi_awburst} = {2{3'd3, 2'b01}};
    assign {m_axi_wdata, m_axi_wlast, m_axi_wvalid} = {m_axi_rdata, m_axi_rlast, m_axi_rvalid};
    assign m_axi_rready = m_axi_wready;
    assign m_axi_wstrb  = left == 25'd1 ? last_strobes : 8'hFF;
    assign m_axi_bready = 1'b1;
    assign {s_axis_tready, m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tvalid} = 0;
    // The driver waits for the last bursts to reach memory.
    assign irq = left == 0;

    always @(posedge clk)
        if (!resetn) left <= 25'd0;
        else if (start) left <= words;
        else if (m_axi_wvalid && m_axi_wready) left <= left - 25'd1;

    always @(posedge clk)
        if (!resetn) {source, target, words, last_strobes} <= 0;
        else if (write) begin
            if (write_addr == ADDR_SOURCE) source <= write_data[31:3];
            if (write_addr == ADDR_TARGET) target <= write_data[31:3];
            if (write_addr == ADDR_BYTES) begin
                words        <= write_data[27:3] + {24'd0, write_data[2:0] != 0};
                last_strobes <= write_data[2:0] == 0 ? 8'hFF : ~(8'hFF << write_data[2:0]);
            end
        end
endmodule
