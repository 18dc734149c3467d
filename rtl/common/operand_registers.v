`default_nettype none
`include "axil.vh"

// The registers of a core that computes one word from two.
module operand_registers #(
    parameter [31:0] ID          = 32'd0,
    parameter [15:0] ADDR_A      = 16'd0,
    parameter [15:0] ADDR_B      = 16'd0,
    parameter [15:0] ADDR_RESULT = 16'd0
) (
    input  wire        clk,
    input  wire        resetn,
    `AXIL_SLAVE_PORTS,
    output reg  [31:0] a,
    output reg  [31:0] b,
    input  wire [31:0] result
);
    wire        write;
    wire [15:0] write_addr;
    wire [31:0] write_data;

    axil_registers #(.ID(ID), .VERSION(1)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data),
        .read_data(s_axi_araddr == ADDR_RESULT ? result : 32'd0)
    );

    always @(posedge clk)
        if (!resetn) begin
            a <= 32'd0;
            b <= 32'd0;
        end else if (write) begin
            if (write_addr == ADDR_A) a <= write_data;
            if (write_addr == ADDR_B) b <= write_data;
        end
endmodule
