`default_nettype none

// Memory to stream: sends `length` bytes from an 8-byte-aligned address as one packet.
module dma_reader (
    input  wire        clk,
    input  wire        resetn,
    input  wire        start,
    input  wire [31:3] address,
    input  wire [25:0] length,
    // Ask for no more and drop what arrives; `quiet` tells when a reset is safe.
    input  wire        stop,
    output wire        quiet,
    output reg         done,
    output reg         bus_error,

    output reg  [31:0] araddr,
    output reg  [ 3:0] arlen,
    output reg         arvalid,
    input  wire        arready,
    input  wire [63:0] rdata,
    input  wire        rerror,
    input  wire        rvalid,

    output wire [63:0] tdata,
    output wire [ 7:0] tkeep,
    output reg         tlast,
    output wire        tvalid,
    input  wire        tready
);
    // Three bursts cover the memory's latency while a fourth drains.
    localparam [6:0] CAPACITY  = 7'd64;
    localparam [6:0] MAX_BURST = 7'd16;

    reg  [23:0] beats_to_request;
    reg  [23:0] beats_to_send;
    reg  [ 7:0] last_keep;
    // Beats asked for that have not left the buffer.
    reg  [ 6:0] reserved;
    wire        has_word;

    // A burst ends at a multiple of 128 bytes, so it never crosses a 4 KiB page.
    wire [ 3:0] len_to_boundary = ~araddr[6:3];
    wire [ 4:0] burst_beats     = {1'b0, arlen} + 5'd1;
    wire        requested       = arvalid && arready;
    wire        dropping        = stop || bus_error;
    wire        pop             = has_word && (tready || dropping);

    assign quiet  = !arvalid && reserved == 0;
    assign tvalid = has_word && !dropping;
    assign tkeep  = tlast ? last_keep : 8'hFF;

    block_fifo buffer (
        .clk(clk), .resetn(resetn), .push(rvalid), .push_data(rdata), .pop(pop), .head(tdata),
        .has_head(has_word), .push_mark(1'b0),
        /* verilator lint_off PINCONNECTEMPTY */
        .head_mark(), .count()
        /* verilator lint_on PINCONNECTEMPTY */
    );

    // Requests bursts while the buffer has room for them, and counts beats out until the packet is done.
    always @(posedge clk)
        if (!resetn) begin
            beats_to_request <= 24'd0;
            beats_to_send    <= 24'd0;
            reserved         <= 7'd0;
            arvalid          <= 1'b0;
            tlast            <= 1'b0;
            done             <= 1'b0;
            bus_error        <= 1'b0;
        end else if (start) begin
            araddr           <= {address, 3'd0};
            beats_to_request <= {1'b0, length[25:3]} + {23'd0, length[2:0] != 0};
            beats_to_send    <= {1'b0, length[25:3]} + {23'd0, length[2:0] != 0};
            tlast            <= length[25:4] == 0 && length[3:0] <= 4'd8;
            last_keep        <= length[2:0] == 0 ? 8'hFF : ~(8'hFF << length[2:0]);
        end else if (beats_to_send == 0) done <= 1'b0;
        else begin
            if (requested) begin
                arvalid          <= 1'b0;
                araddr           <= araddr + {24'd0, burst_beats, 3'd0};
                beats_to_request <= beats_to_request - {19'd0, burst_beats};
            end else if (!arvalid && !dropping && beats_to_request != 0 && reserved <= CAPACITY - MAX_BURST) begin
                arvalid <= 1'b1;
                arlen   <= beats_to_request > {20'd0, len_to_boundary} ? len_to_boundary : beats_to_request[3:0] - 4'd1;
            end
            reserved <= reserved + (requested ? {2'd0, burst_beats} : 7'd0) - {6'd0, pop};
            if (rvalid && rerror) bus_error <= 1'b1;
            if (tvalid && tready) begin
                beats_to_send <= beats_to_send - 24'd1;
                tlast         <= beats_to_send == 24'd2;
                done          <= tlast;
            end
        end
endmodule
