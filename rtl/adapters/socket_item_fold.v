`default_nettype none

// Streams items through a core whose answer to one is its state for the next. Both stay until it has answered.
module socket_item_fold #(
    parameter integer STATE = 32
) (
    input  wire             clk,
    input  wire             resetn,
    input  wire             load,
    input  wire [STATE-1:0] first_state,
    input  wire             s_last,
    input  wire             s_valid,
    output wire             s_ready,
    output wire             offered,
    input  wire             taken,
    output reg  [STATE-1:0] state,
    input  wire [STATE-1:0] result,
    input  wire             answered,
    output reg              finished
);
    reg is_waiting;

    assign offered = s_valid && !is_waiting;
    assign s_ready = answered;

    always @(posedge clk)
        if (!resetn) begin
            state                  <= 0;
            {is_waiting, finished} <= 2'b00;
        end else if (load) begin
            state                  <= first_state;
            {is_waiting, finished} <= 2'b00;
        end else if (answered) begin
            state                  <= result;
            {is_waiting, finished} <= {1'b0, s_last};
        end else if (offered && taken) is_waiting <= 1'b1;
endmodule
