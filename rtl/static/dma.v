`default_nettype none
`include "axil.vh"

// Moves packets between memory and a pair of streams. Its registers are those of AXI DMA's direct
// mode, with 26-bit lengths and a queue. A reset takes both directions, and lets bursts under way finish first.
module dma #(
    // Without it, all of the receiving direction reads as 0.
    parameter [0:0] RECEIVES = 1
) (
    input  wire        clk,
    input  wire        resetn,
    `AXIL_SLAVE_PORTS,
    output reg         irq,

    output wire [31:0] araddr,
    output wire [ 3:0] arlen,
    output wire        arvalid,
    input  wire        arready,
    input  wire [63:0] rdata,
    input  wire        rerror,
    input  wire        rvalid,
    output wire [31:0] awaddr,
    output wire [ 3:0] awlen,
    output wire        awvalid,
    input  wire        awready,
    output wire [63:0] wdata,
    output wire [ 7:0] wstrb,
    output wire        wlast,
    input  wire        wtake,
    input  wire        berror,
    input  wire        bvalid,

    output wire [63:0] m_axis_tdata,
    output wire [ 7:0] m_axis_tkeep,
    output wire        m_axis_tlast,
    output wire        m_axis_tvalid,
    input  wire        m_axis_tready,
    input  wire [63:0] s_axis_tdata,
    input  wire [ 7:0] s_axis_tkeep,
    input  wire        s_axis_tlast,
    input  wire        s_axis_tvalid,
    output wire        s_axis_tready
);
    wire        write;
    wire [ 9:0] write_addr, read_addr;
    wire [31:0] write_data;

    wire [31:0] send_registers, receive_registers;
    wire [31:3] send_address;
    wire [25:0] send_length;
    wire        send_reset, send_irq, send_start, send_quiet, send_done, send_error;
    wire        receive_reset, receive_irq, receive_quiet;

    // Counts down once the bus is quiet. The cycles that it takes drain what a bridge still holds.
    reg  [ 2:0] reset_steps;
    reg         running;
    wire        resetting = reset_steps != 0;

    // Sequences a reset of both directions, and merges their interrupts.
    always @(posedge clk) begin
        if (!resetn) reset_steps <= 3'd0;
        else if (send_reset || receive_reset) reset_steps <= 3'd7;
        else if (resetting && send_quiet && receive_quiet) reset_steps <= reset_steps - 3'd1;
        running <= resetn && reset_steps != 3'd2;
        irq     <= send_irq || receive_irq;
    end

    window_registers #(.ID("DMA "), .VERSION(1)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data),
        .read_addr(read_addr), .read_data(send_registers | receive_registers)
    );

    dma_channel #(.BASE(10'h00)) send (
        .clk(clk), .resetn(running), .write(write), .write_addr(write_addr), .write_data(write_data),
        .read_addr(read_addr), .read_data(send_registers),
        .reset_request(send_reset), .resetting(resetting), .irq(send_irq),
        .start(send_start), .address(send_address), .length(send_length), .length_shown(send_length),
        .done(send_done), .ended_short(1'b0), .bus_error(send_error), .internal_error(1'b0)
    );

    dma_reader reader (
        .clk(clk), .resetn(running), .start(send_start), .address(send_address), .length(send_length),
        .stop(resetting), .quiet(send_quiet), .done(send_done), .bus_error(send_error),
        .araddr(araddr), .arlen(arlen), .arvalid(arvalid), .arready(arready),
        .rdata(rdata), .rerror(rerror), .rvalid(rvalid),
        .tdata(m_axis_tdata), .tkeep(m_axis_tkeep), .tlast(m_axis_tlast),
        .tvalid(m_axis_tvalid), .tready(m_axis_tready)
    );

    generate
        if (RECEIVES) begin : receiving
            wire [31:3] receive_address;
            wire [25:0] receive_length, received;
            wire        receive_start, receive_done, receive_error, ended_short, overflow;

            dma_channel #(.BASE(10'h30)) receive (
                .clk(clk), .resetn(running), .write(write), .write_addr(write_addr), .write_data(write_data),
                .read_addr(read_addr), .read_data(receive_registers),
                .reset_request(receive_reset), .resetting(resetting), .irq(receive_irq),
                .start(receive_start), .address(receive_address), .length(receive_length),
                .length_shown(received),
                .done(receive_done), .ended_short(ended_short), .bus_error(receive_error), .internal_error(overflow)
            );

            dma_writer writer (
                .clk(clk), .resetn(running), .start(receive_start),
                .address(receive_address), .length(receive_length),
                .stop(resetting), .quiet(receive_quiet), .done(receive_done),
                .bus_error(receive_error), .ended_short(ended_short), .overflow(overflow), .received(received),
                .awaddr(awaddr), .awlen(awlen), .awvalid(awvalid), .awready(awready),
                .wdata(wdata), .wstrb(wstrb), .wlast(wlast), .wtake(wtake), .berror(berror), .bvalid(bvalid),
                .tdata(s_axis_tdata), .tkeep(s_axis_tkeep), .tlast(s_axis_tlast),
                .tvalid(s_axis_tvalid), .tready(s_axis_tready)
            );
        end else begin : only_sending
            /* verilator lint_off UNUSEDSIGNAL */
            wire ignored = ^{awready, wtake, berror, bvalid, s_axis_tdata, s_axis_tkeep, s_axis_tlast, s_axis_tvalid};
            /* verilator lint_on UNUSEDSIGNAL */

            assign {receive_registers, receive_reset, receive_irq, receive_quiet} = 35'd1;
            assign {awaddr, awlen, awvalid, wdata, wstrb, wlast, s_axis_tready} = 0;
        end
    endgenerate
endmodule
