`default_nettype none
`include "axil.vh"

// Gives the socket to one kernel of a compiled core, and keeps its status. Registers.java has the addresses.
module kernel_shell #(
    parameter [31:0]  ID       = 32'd0,
    parameter [31:0]  VERSION  = 32'd0,
    parameter integer KERNELS  = 1,
    // Whether any kernel has a loop that may not end.
    parameter [0:0]   IS_TIMED = 1'b0
) (
    input  wire                  clk,
    input  wire                  resetn,
    `AXIL_SLAVE_PORTS,
    input  wire                  s_axis_tlast,
    input  wire                  s_axis_tvalid,
    output wire                  s_axis_tready,
    output reg  [          63:0] m_axis_tdata,
    output wire                  m_axis_tlast,
    output wire                  m_axis_tvalid,
    output wire [   KERNELS-1:0] write,
    output wire [          15:0] write_addr,
    output wire [          31:0] write_data,
    input  wire [32*KERNELS-1:0] read_data,
    output wire [   KERNELS-1:0] s_valid,
    input  wire [   KERNELS-1:0] s_ready,
    input  wire [64*KERNELS-1:0] m_data,
    input  wire [   KERNELS-1:0] m_last,
    input  wire [   KERNELS-1:0] m_valid,
    input  wire [   KERNELS-1:0] ends,
    input  wire [   KERNELS-1:0] gives_up,
    output reg                   out_of_time
);
    localparam [15:0] ADDR_KERNEL    = 16'h0000;
    localparam [15:0] ADDR_ALLOWANCE = 16'h0008;

    wire               writes;
    reg  [KERNELS-1:0] picked;
    wire [KERNELS-1:0] chosen = KERNELS == 1 ? {KERNELS{1'b1}} : picked;
    reg  [       31:0] chosen_data;
    reg  [       31:0] allowance;
    // The packets that have come in whole and not yet gone through.
    reg  [        7:0] open_packets;
    reg                in_packet, gave_up;

    wire taking  = s_axis_tvalid && s_axis_tready;
    wire working = in_packet || open_packets != 0;
    wire picks   = writes && write_addr == ADDR_KERNEL;

    assign write         = chosen & {KERNELS{writes}};
    assign s_valid       = chosen & {KERNELS{s_axis_tvalid}};
    assign s_axis_tready = |(chosen & s_ready);
    assign m_axis_tvalid = |(chosen & m_valid);
    assign m_axis_tlast  = |(chosen & m_last);

    integer kernel;
    always @* begin
        {m_axis_tdata, chosen_data} = 0;
        for (kernel = 0; kernel < KERNELS; kernel = kernel + 1)
            if (chosen[kernel]) begin
                m_axis_tdata = m_axis_tdata | m_data[64*kernel+:64];
                chosen_data  = chosen_data | read_data[32*kernel+:32];
            end
    end

    integer number;
    always @(posedge clk)
        if (!resetn) picked <= 0;
        else if (picks) for (number = 0; number < KERNELS; number = number + 1) picked[number] <= write_data[15:0] == number[15:0];

    always @(posedge clk)
        if (!resetn) {open_packets, in_packet, gave_up} <= 0;
        else begin
            if (taking) in_packet <= !s_axis_tlast;
            open_packets <= open_packets + {7'd0, taking && s_axis_tlast} - {7'd0, |ends};
            gave_up      <= !picks && (gave_up || |gives_up || out_of_time);
        end

    // It counts down from the driver's write. Once the call is lost, no loop need go on.
    always @(posedge clk)
        if (!resetn || !IS_TIMED || picks) {allowance, out_of_time} <= 0;
        else if (writes && write_addr == ADDR_ALLOWANCE) {allowance, out_of_time} <= {write_data, 1'b0};
        else begin
            if (allowance != 0 && (working || s_axis_tvalid)) allowance <= allowance - 1'b1;
            out_of_time <= out_of_time || allowance == 1 || gave_up;
        end

    axil_registers #(.ID(ID), .VERSION(VERSION)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(writes), .write_addr(write_addr), .write_data(write_data),
        .read_data(s_axi_araddr[15] ? chosen_data : {30'd0, gave_up, working || s_axis_tvalid})
    );
endmodule
