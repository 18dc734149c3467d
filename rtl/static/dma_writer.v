`default_nettype none

// Stream to memory: stores one packet of at most `length` bytes at an 8-byte-aligned address.
// Whatever the stream holds, no byte beyond `length` is written.
module dma_writer (
    input  wire        clk,
    input  wire        resetn,
    input  wire        start,
    input  wire [31:3] address,
    input  wire [25:0] length,
    // Drop what arrives and finish the bursts begun; `quiet` tells when a reset is safe.
    input  wire        stop,
    output wire        quiet,
    output reg         done,
    output reg         bus_error,
    // With `done`: the packet has left some of its room empty.
    output reg         ended_short,
    output reg         overflow,
    output reg  [25:0] received,

    output reg  [31:0] awaddr,
    output reg  [ 3:0] awlen,
    output reg         awvalid,
    input  wire        awready,
    output wire [63:0] wdata,
    output wire [ 7:0] wstrb,
    output wire        wlast,
    input  wire        wtake,
    input  wire        berror,
    input  wire        bvalid,

    input  wire [63:0] tdata,
    input  wire [ 7:0] tkeep,
    input  wire        tlast,
    input  wire        tvalid,
    output wire        tready
);
    reg         busy;
    reg         receiving;
    reg  [25:0] room;
    // Where the next beat goes, in beats.
    reg  [28:0] position;
    // Where in its 128-byte line the open burst began.
    reg  [ 3:0] burst_from;
    reg  [ 3:0] unanswered;
    reg  [ 7:0] final_keep;
    wire [ 6:0] buffered;

    wire        fills_room = room[25:4] == 0 && room[3:0] <= 4'd8;
    wire [ 7:0] room_keep  = fills_room ? ~(8'hFF << room[3:0]) : 8'hFF;
    wire [ 7:0] keep       = tkeep & room_keep;
    wire        ends_line  = position[3:0] == 4'hF;
    wire        ends_all   = tlast || fills_room;
    // Any beat may close a burst, which then waits here until the address before it has gone.
    reg         closed;
    reg  [28:0] closed_at;
    reg  [ 3:0] closed_len;
    wire        issue      = closed && !awvalid && unanswered != 4'hF;
    wire        accepting  = receiving && buffered != 7'd64 && (!closed || issue);
    wire        push       = tvalid && accepting && !stop;

    assign tready = accepting || stop;
    assign quiet  = !closed && unanswered == 0;

    // A burst's address takes longer to reach memory than its last word takes to reach the head.
    block_fifo #(.WIDTH(72)) buffer (
        .clk(clk), .resetn(resetn), .push(push), .push_mark(ends_line || ends_all), .push_data({keep, tdata}),
        .pop(wtake), .head_mark(wlast), .head({wstrb, wdata}), .count(buffered),
        /* verilator lint_off PINCONNECTEMPTY */
        .has_head()
        /* verilator lint_on PINCONNECTEMPTY */
    );

    function [3:0] count_bytes(input [7:0] strobes);
        integer i;
        begin
            count_bytes = 4'd0;
            for (i = 0; i < 8; i = i + 1) count_bytes = count_bytes + {3'd0, strobes[i]};
        end
    endfunction

    // Gathers beats into bursts, issues each once it is whole, and finishes when the memory has answered them all.
    always @(posedge clk)
        if (!resetn) begin
            busy       <= 1'b0;
            receiving  <= 1'b0;
            closed     <= 1'b0;
            awvalid    <= 1'b0;
            unanswered <= 4'd0;
            received   <= 26'd0;
            done       <= 1'b0;
            bus_error  <= 1'b0;
            overflow   <= 1'b0;
        end else if (start) begin
            busy       <= 1'b1;
            receiving  <= 1'b1;
            room       <= length;
            position   <= address;
            burst_from <= address[6:3];
            received   <= 26'd0;
        end else if (!busy) done <= 1'b0;
        else begin
            if (awready) awvalid <= 1'b0;
            if (issue) begin
                closed  <= 1'b0;
                awvalid <= 1'b1;
                awaddr  <= {closed_at, 3'd0};
                awlen   <= closed_len;
            end
            if (push) begin
                position <= position + 29'd1;
                room     <= room - 26'd8;
                if (ends_line || ends_all) begin
                    closed     <= 1'b1;
                    closed_at  <= {position[28:4], burst_from};
                    closed_len <= position[3:0] - burst_from;
                    burst_from <= 4'd0;
                end
                if (ends_all) begin
                    receiving   <= 1'b0;
                    final_keep  <= keep;
                    ended_short <= !fills_room || keep != room_keep;
                    if (!tlast || keep != tkeep) overflow <= 1'b1;
                end else received <= received + 26'd8;
            end
            unanswered <= unanswered + {3'd0, issue} - {3'd0, bvalid};
            if (bvalid && berror) bus_error <= 1'b1;
            if (!receiving && quiet) begin
                busy     <= 1'b0;
                done     <= !bus_error && !overflow;
                received <= received + {22'd0, count_bytes(final_keep)};
            end
        end
endmodule
