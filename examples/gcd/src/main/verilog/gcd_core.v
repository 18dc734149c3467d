`default_nettype none
`include "axil.vh"

// The greatest common divisor by Stein's algorithm, behind the control registers of Vitis HLS. It is
// written by hand, as no HLS tool is at hand. GcdHardware.java has the arguments' addresses.
//
// forgets: yes
module gcd_core (
`include "socket_ports.vh"
);
    `include "gcd_registers.vh"

    localparam [15:0] ADDR_CONTROL = 16'h00, ADDR_GLOBAL_ENABLE = 16'h04, ADDR_ENABLE = 16'h08, ADDR_STATUS = 16'h0C;

    wire        write;
    wire [15:0] write_addr;
    wire [31:0] write_data;
    reg  [63:0] a, b, x, y;
    reg  [ 6:0] twos;
    reg         busy, done, globally_enabled, enabled, status;

    wire        starts     = write && write_addr == ADDR_CONTROL && write_data[0] && !busy;
    wire        ends       = busy && y == 0 && twos == 0;
    wire        is_read    = s_axi_arvalid && s_axi_arready && s_axi_araddr == ADDR_CONTROL;
    wire [64:0] difference = {1'b0, y} - {1'b0, x};

    always @(posedge clk)
        if (!resetn) {x, y, twos} <= 0;
        else if (starts) {x, y, twos} <= {a, b, 7'd0};
        else if (y == 0) begin
            if (twos != 0) {x, twos} <= {x << 1, twos - 1'b1};
        end else if (x == 0) {x, y} <= {y, x};
        else if (!x[0] && !y[0]) {x, y, twos} <= {x >> 1, y >> 1, twos + 1'b1};
        else if (!x[0]) x <= x >> 1;
        else if (!y[0]) y <= y >> 1;
        else if (difference[64]) {x, y} <= {y, x};
        else y <= difference[63:0];

    always @(posedge clk)
        if (!resetn) {a, b, busy, done, globally_enabled, enabled, status} <= 0;
        else begin
            busy   <= starts || (busy && !ends);
            done   <= ends || (done && !is_read);
            status <= (ends && enabled) || status ^ (write && write_addr == ADDR_STATUS && write_data[0]);
            if (write)
                case (write_addr)
                    ADDR_GLOBAL_ENABLE: globally_enabled <= write_data[0];
                    ADDR_ENABLE:        enabled <= write_data[0];
                    ADDR_A:             a[31:0] <= write_data;
                    ADDR_A + 16'd4:     a[63:32] <= write_data;
                    ADDR_B:             b[31:0] <= write_data;
                    ADDR_B + 16'd4:     b[63:32] <= write_data;
                    default:            ;
                endcase
        end

    axil_registers registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data),
        .read_data(s_axi_araddr == ADDR_CONTROL ? {28'd0, done, !busy, done, busy}
                 : s_axi_araddr == ADDR_RESULT ? x[31:0] : s_axi_araddr == ADDR_RESULT + 16'd4 ? x[63:32] : 32'd0)
    );

    assign irq           = globally_enabled && status;
    assign s_axis_tready = 1'b0;
    assign {m_axis_tdata, m_axis_tkeep, m_axis_tlast, m_axis_tvalid} = 0;
endmodule
