`default_nettype none
`include "axil.vh"

// Adds two 32-bit integers, modulo 2^32.
//   0x00 A    0x04 B    0x08 SUM
module add_core (
`include "socket_ports.vh"
);
    wire [31:0] a, b;
    reg  [31:0] sum;

    always @(posedge clk) sum <= a + b;

    operand_registers #(.ID("ADD ")) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, .a(a), .b(b), .result(sum)
    );

    `SOCKET_REGISTERS_ONLY
endmodule
