`default_nettype none
`include "axil.vh"

// MixColumns in 4 cycles.
//
// forgets: yes
module mix_semi_core (
`include "socket_ports.vh"
);
    `include "mix_semi_registers.vh"

    mix_engine #(.ID(CORE_ID), .ADDR_CONTROL(ADDR_CONTROL), .ADDR_COLUMNS(ADDR_COLUMNS), .BYTES(4)) engine (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS
    );

    `SOCKET_REGISTERS_ONLY
endmodule
