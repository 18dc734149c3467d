`default_nettype none
`include "axil.vh"

// For tests of the board: sends back what it is sent, with each word XORed with MASK.
//   0x00 MASK    0x04 MODE: bit 0 drop the input, bit 1 never end a packet, bit 2 end one at each beat
//   0x08 BEATS taken    0x0C TIMER: raises the interrupt that many cycles after it is written; 0 lowers it
module echo_core (
`include "socket_ports.vh"
);
    wire        write;
    wire [15:0] write_addr;
    wire [31:0] write_data;
    reg  [31:0] mask, beats, timer;
    reg         dropping, endless, cutting;

    axil_registers #(.ID("ECHO"), .VERSION(7)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data),
        .read_data(s_axi_araddr == 16'h08 ? beats : s_axi_araddr == 16'h0C ? timer : mask)
    );

    assign m_axis_tdata  = s_axis_tdata ^ {mask, mask};
    assign m_axis_tkeep  = s_axis_tkeep;
    assign m_axis_tlast  = s_axis_tlast && !endless || cutting;
    assign m_axis_tvalid = s_axis_tvalid && !dropping;
    assign s_axis_tready = m_axis_tready || dropping;
    assign irq           = timer == 32'd1;

    always @(posedge clk)
        if (!resetn) {mask, beats, timer, dropping, endless, cutting} <= 0;
        else begin
            if (s_axis_tvalid && s_axis_tready) beats <= beats + 32'd1;
            if (timer > 32'd1) timer <= timer - 32'd1;
            if (write && write_addr == 16'h00) mask <= write_data;
            if (write && write_addr == 16'h04) {cutting, endless, dropping} <= write_data[2:0];
            if (write && write_addr == 16'h0C) timer <= write_data;
        end
endmodule
