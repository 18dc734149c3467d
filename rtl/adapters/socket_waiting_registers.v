`default_nettype none

// Holds each access until the core has finished it, as Wishbone and APB ask, as a slave of socket_register_mux.
module socket_waiting_registers (
    input  wire        clk,
    input  wire        resetn,
    input  wire        writing,
    input  wire        reading,
    output wire        select,
    // From the cycle after the first in which the core did not stall.
    output reg         has_begun,
    input  wire        stalls,
    input  wire        finishes,
    input  wire        fails,
    input  wire [31:0] read_data,
    output wire [40:0] answer
);
    reg        wrote, fetched, failed;
    reg [31:0] data;

    wire ends = select && (finishes || fails);

    assign select = writing || reading;
    // The socket always waits for the response, so that needs only one cycle.
    assign answer = {ends, ends, failed, 1'b0, wrote, ends, data, failed, 1'b0, fetched};

    always @(posedge clk)
        if (!resetn) {has_begun, wrote, fetched, failed, data} <= 0;
        else begin
            has_begun <= select && !ends && (has_begun || !stalls);
            wrote     <= writing && ends;
            fetched   <= reading && ends;
            failed    <= select && fails;
            data      <= reading && ends ? read_data : 32'd0;
        end
endmodule
