`default_nettype none
`include "axil.vh"

// AES in ECB, CBC and CTR. rtl/aes/aes_modes.v has the logic.
//
// slots: 2
// forgets: yes
module aes_core (
`include "socket_ports.vh"
);
    assign m_axis_tkeep = 8'hFF;
    assign irq          = 1'b0;

    aes_modes cipher (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, `SOCKET_STREAMS_PASS,
        /* verilator lint_off PINCONNECTEMPTY */
        .write(), .write_addr(), .write_data(), .read_data(32'd0)
        /* verilator lint_on PINCONNECTEMPTY */
    );
endmodule
