`default_nettype none

// The registers of one DMA direction, laid out as in AXI DMA's direct mode from BASE on. Three bits that are reserved
// there add a queue: with control bit 5, a transfer may be asked for while one runs, and status bit 7 shows that it
// waits. Nobody can read the first one's length then, so a packet that ends short is an error, in status bit 11.
module dma_channel #(
    parameter [9:0] BASE = 10'h00
) (
    input  wire        clk,
    input  wire        resetn,
    input  wire        write,
    input  wire [ 9:0] write_addr,
    input  wire [31:0] write_data,
    input  wire [ 9:0] read_addr,
    output reg  [31:0] read_data,
    output wire        reset_request,
    input  wire        resetting,
    output wire        irq,

    output reg         start,
    output reg  [31:3] address,
    output reg  [25:0] length,
    input  wire [25:0] length_shown,
    input  wire        done,
    input  wire        ended_short,
    input  wire        bus_error,
    input  wire        internal_error
);
    localparam [9:0] ADDR_CONTROL = BASE + 10'h00;
    localparam [9:0] ADDR_STATUS  = BASE + 10'h04;
    localparam [9:0] ADDR_ADDRESS = BASE + 10'h18;
    localparam [9:0] ADDR_LENGTH  = BASE + 10'h28;

    reg  run;
    reg  interrupt_on_complete;
    reg  interrupt_on_error;
    reg  queues;
    reg  waiting;
    reg  busy;
    reg  has_ended;
    reg  complete;
    reg  cut_short;
    // Only a reset clears an error.
    wire error  = bus_error || internal_error || cut_short;
    wire halted = !run || error;
    wire idle   = has_ended && !busy && !waiting;
    // Status bit 2 tells a driver that there is a queue.
    wire [7:0] low_status = {waiting, 1'b0, bus_error, internal_error, 2'b01, idle, halted};

    assign reset_request = write && write_addr == ADDR_CONTROL && write_data[2];
    assign irq           = complete && interrupt_on_complete || error && interrupt_on_error;

    // Answers register reads, with zero outside this channel so that the two channels can be ORed.
    always @*
        case (read_addr)
            ADDR_CONTROL:
            read_data = {17'd0, interrupt_on_error, 1'b0, interrupt_on_complete, 6'd0,
                         queues, 2'd0, resetting, 1'b0, run};
            ADDR_STATUS:  read_data = {17'd0, error, 1'b0, complete, cut_short, 3'd0, low_status};
            ADDR_ADDRESS: read_data = {address, 3'd0};
            ADDR_LENGTH:  read_data = {6'd0, length_shown};
            default:      read_data = 32'd0;
        endcase

    // Stores register writes, starts a transfer when its length is written, and notes its completion.
    always @(posedge clk)
        if (!resetn) begin
            run                   <= 1'b0;
            interrupt_on_complete <= 1'b0;
            interrupt_on_error    <= 1'b0;
            queues                <= 1'b0;
            waiting               <= 1'b0;
            busy                  <= 1'b0;
            has_ended             <= 1'b0;
            complete              <= 1'b0;
            cut_short             <= 1'b0;
            start                 <= 1'b0;
            address               <= 29'd0;
            length                <= 26'd0;
        end else begin
            start <= 1'b0;
            if (waiting && !busy && !halted && !resetting) begin
                waiting <= 1'b0;
                start   <= 1'b1;
                busy    <= 1'b1;
            end
            if (write)
                case (write_addr)
                    ADDR_CONTROL: begin
                        run                   <= write_data[0];
                        queues                <= write_data[5];
                        interrupt_on_complete <= write_data[12];
                        interrupt_on_error    <= write_data[14];
                    end
                    ADDR_STATUS:  if (write_data[12]) complete <= 1'b0;
                    ADDR_ADDRESS: address <= write_data[31:3];
                    ADDR_LENGTH:
                    if (!waiting && !resetting && (queues || !halted && !busy) && write_data[25:0] != 0) begin
                        length  <= write_data[25:0];
                        waiting <= 1'b1;
                    end
                    default: ;
                endcase
            if (done && queues && ended_short) cut_short <= 1'b1;
            else if (done) begin
                busy      <= 1'b0;
                has_ended <= 1'b1;
                complete  <= 1'b1;
            end
        end
endmodule
