`default_nettype none
`include "axil.vh"

// Adds two 32-bit integers, modulo 2^32. AdderHardware.java has the addresses.
//
// forgets: yes
module add_core (
`include "socket_ports.vh"
);
    `include "add_registers.vh"

    wire [31:0] a, b;
    reg  [31:0] sum;

    always @(posedge clk) sum <= a + b;

    operand_registers #(.ID(CORE_ID), .ADDR_A(ADDR_A), .ADDR_B(ADDR_B), .ADDR_RESULT(ADDR_SUM)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, .a(a), .b(b), .result(sum)
    );

    `SOCKET_REGISTERS_ONLY
endmodule
