`default_nettype none
`include "axil.vh"

// A socket bridge's registers. Offset 0 is that of Xilinx's DFX AXI Shutdown Manager.
// After power-on the region is isolated and in reset. The memory guard has the rest of the window.
module socket_control (
    input  wire        clk,
    input  wire        resetn,
    `AXIL_SLAVE_PORTS,
    output reg         isolate,
    output reg         hold_reset,
    input  wire        isolated,
    input  wire        timed_out,
    input  wire        memory_fault,
    output wire        write,
    output wire [ 9:0] write_addr,
    output wire [31:0] write_data,
    output wire [ 9:0] read_addr,
    input  wire [31:0] guard_data
);
    localparam [ 9:0] ADDR_ISOLATE = 10'h00;
    localparam [ 9:0] ADDR_RESET   = 10'h04;
    localparam [ 9:0] ADDR_STATUS  = 10'h08;

    reg  [31:0] read_data;

    window_registers #(.ID("BRDG"), .VERSION(1)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_addr(read_addr), .read_data(read_data)
    );

    // Answers register reads. A core that faults as soon as it is connected must not look like a stuck bridge.
    always @*
        case (read_addr)
            ADDR_ISOLATE: read_data = {28'd0, {3{isolated && (isolate || !memory_fault)}}, isolate};
            ADDR_RESET:   read_data = {31'd0, hold_reset};
            ADDR_STATUS:  read_data = {30'd0, memory_fault, timed_out};
            default:      read_data = guard_data;
        endcase

    // Stores the requests to isolate the core and to hold it in reset.
    always @(posedge clk)
        if (!resetn) begin
            isolate    <= 1'b1;
            hold_reset <= 1'b1;
        end else if (write) begin
            if (write_addr == ADDR_ISOLATE) isolate <= write_data[0];
            if (write_addr == ADDR_RESET) hold_reset <= write_data[0];
        end
endmodule
