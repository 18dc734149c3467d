`default_nettype none
`include "axil.vh"

// DES in ECB and CBC. des_engine.v describes the registers.
//
// forgets: yes
module des_core (
`include "socket_ports.vh"
);
    assign m_axis_tkeep = 8'hFF;
    assign irq          = 1'b0;

    des_engine #(.PASSES(1), .ID("DES ")) engine (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, `SOCKET_STREAMS_PASS
    );
endmodule
