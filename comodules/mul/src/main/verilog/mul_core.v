`default_nettype none
`include "axil.vh"

// Multiplies two 32-bit integers, modulo 2^32. The product is ready before a read can follow a write.
// MultiplierHardware.java has the addresses.
//
// forgets: yes
module mul_core (
`include "socket_ports.vh"
);
    `include "mul_registers.vh"

    wire [31:0] a, b;
    reg  [31:0] low;
    reg  [15:0] cross_a, cross_b, crossed;
    reg  [31:0] product;

    // Three 16-bit products, because one 32-bit multiplier chains DSPs past the delay limit. So would
    // their sum in one step.
    always @(posedge clk) begin
        low     <= a[15:0] * b[15:0];
        cross_a <= a[31:16] * b[15:0];
        cross_b <= a[15:0] * b[31:16];
        crossed <= cross_a + cross_b;
        product <= {low[31:16] + crossed, low[15:0]};
    end

    operand_registers #(.ID(CORE_ID), .ADDR_A(ADDR_A), .ADDR_B(ADDR_B), .ADDR_RESULT(ADDR_PRODUCT)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, .a(a), .b(b), .result(product)
    );

    `SOCKET_REGISTERS_ONLY
endmodule
