`default_nettype none

// The writing half of memory_guard. It checks each byte of a core's bursts, gathers them by lines of 128 bytes,
// and tells memory of a piece only once it holds all of it. So a core that stalls or is cut off blocks nobody.
module guarded_writer (
    input  wire        clk,
    // Low only while `quiet`.
    input  wire        resetn,
    input  wire        connected,
    // Nothing is under way in memory.
    output wire        quiet,
    // Nor is the core in mid-burst.
    output wire        idle,
    output wire        strayed,
    output wire        illegal,
    // Where it strayed, or did what is illegal.
    output wire [31:0] fault_address,
    // The buffer that the next three inputs describe.
    output wire [ 3:0] number,
    input  wire        allowed,
    input  wire [31:7] base,
    input  wire [27:0] bytes,

    input  wire [31:0] core_awaddr,
    input  wire [ 7:0] core_awlen,
    input  wire [ 2:0] core_awsize,
    input  wire [ 1:0] core_awburst,
    input  wire        core_awvalid,
    output wire        core_awready,
    input  wire [63:0] core_wdata,
    input  wire [ 7:0] core_wstrb,
    input  wire        core_wlast,
    input  wire        core_wvalid,
    output wire        core_wready,
    output wire        core_bvalid,
    input  wire        core_bready,

    output reg  [31:0] awaddr,
    output reg  [ 3:0] awlen,
    output wire        awvalid,
    input  wire        awready,
    output wire [63:0] wdata,
    output wire [ 7:0] wstrb,
    output wire        wlast,
    input  wire        wtake,
    input  wire        bvalid
);
    `include "axi_bursts.vh"

    localparam [6:0] ROOM_FOR_A_WORD = 7'd62;

    // The burst after the present one.
    reg         queued;
    reg  [31:0] queued_address;
    reg         queued_leaves_page;
    reg  [ 7:0] queued_len;
    reg  [ 1:0] queued_size;
    reg         queued_is_legal;

    // The present burst, and its next beat.
    reg         active;
    reg  [31:0] address;
    reg  [ 7:0] beats_after;
    reg         ends_burst;
    reg  [ 1:0] size;
    // The word of its line at which the open piece began.
    reg  [ 3:0] piece_from;
    reg  [11:0] earlier_offset;
    // Its form is not legal. That is reported a cycle later, as a beat's faults are.
    reg         is_malformed, was_malformed;
    reg         misplaced_last;

    // The word being gathered. Checking a beat takes most of a cycle, so all here goes on as if it were good, and the
    // verdict holds the word and its piece back in the next.
    reg  [63:0] word;
    reg  [ 7:0] word_strobes;
    reg         word_is_whole;
    reg         word_ends_piece;
    reg         word_ends_burst;
    reg         offering;
    // Bursts that are in memory, and whose response the core has not taken.
    reg  [ 5:0] to_answer;

    wire [ 6:0] buffered;
    wire [ 4:0] pieces;
    wire        piece_ends_burst;

    wire        refused    = strayed || misplaced_last;
    wire        push       = word_is_whole && !refused;
    wire        has_room   = buffered < ROOM_FOR_A_WORD;
    wire        fills_word = ends_word(address[2:0], size);
    wire        ends_piece = ends_burst || fills_word && &address[6:3];
    wire        beat       = core_wvalid && core_wready;
    wire        begins     = queued && !active && !refused && !is_malformed;
    // Where this beat ends in its word, and so the lanes that it may write.
    wire [ 2:0] top_lane   = address[2:0] | within_beat(size);
    wire [ 7:0] strobes    = core_wstrb & 8'hFF << address[2:0] & 8'hFF >> ~top_lane;
    // These two are for the line in which the buffer ends.
    wire [ 7:0] in_buffer  = address[6:3] < bytes[6:3] ? 8'hFF
                           : address[6:3] == bytes[6:3] ? ~(8'hFF << bytes[2:0]) : 8'h00;
    wire        fits_line  = bytes[6:0] != 0 && (strobes & ~in_buffer) == 0;
    /* verilator lint_off UNUSEDSIGNAL */
    wire [12:0] last       = last_beat(core_awaddr[11:0], core_awlen, core_awsize[1:0]);
    /* verilator lint_on UNUSEDSIGNAL */

    assign number        = address[31:28];
    assign illegal       = misplaced_last || was_malformed;
    assign fault_address = {address[31:12], earlier_offset};
    assign awvalid       = offering && !(refused && word_ends_piece);
    assign core_awready  = connected && !queued;
    assign core_wready   = connected && active && !refused && has_room
                           && !(ends_piece && (offering || pieces[4] || to_answer[5]));
    assign core_bvalid   = connected && to_answer != 0;
    assign quiet         = pieces == 0 && !awvalid;
    assign idle          = quiet && !active && !queued;

    bounds_check bounds (
        .clk(clk), .resetn(resetn), .check(beat), .allowed(allowed),
        .line(address[27:7]), .end_line(bytes[27:7]), .fits_end_line(fits_line), .strayed(strayed)
    );

    // A burst's address takes longer to reach memory than its last word takes to reach the head.
    block_fifo #(.WIDTH(72)) buffer (
        .clk(clk), .resetn(resetn), .push(push), .push_mark(word_ends_piece), .push_data({word_strobes, word}),
        .pop(wtake), .head_mark(wlast), .head({wstrb, wdata}), .count(buffered),
        /* verilator lint_off PINCONNECTEMPTY */
        .has_head()
        /* verilator lint_on PINCONNECTEMPTY */
    );

    fifo #(.WIDTH(1), .DEPTH_BITS(4)) unanswered (
        .clk(clk), .resetn(resetn), .push(push && word_ends_piece), .push_data(word_ends_burst),
        .pop(bvalid), .head(piece_ends_burst), .count(pieces)
    );

    integer lane;

    // Gathers a word. Whatever a refused beat leaves here is never pushed.
    always @(posedge clk)
        if (beat) begin
            for (lane = 0; lane < 8; lane = lane + 1) if (strobes[lane]) word[8*lane+:8] <= core_wdata[8*lane+:8];
            word_ends_piece <= ends_piece;
            word_ends_burst <= ends_burst;
        end

    // Follows the core's bursts, and closes each piece.
    always @(posedge clk) begin
        earlier_offset <= address[11:0];
        if (core_awvalid && core_awready) begin
            queued_address     <= core_awaddr;
            queued_leaves_page <= last[12];
            queued_len         <= core_awlen;
            queued_size        <= core_awsize[1:0];
            queued_is_legal    <= has_legal_form(core_awlen, core_awsize[2], core_awburst);
        end
        if (begins) begin
            address     <= queued_address;
            piece_from  <= queued_address[6:3];
            beats_after <= queued_len;
            ends_burst  <= queued_len == 0;
            size        <= queued_size;
        end else if (beat) begin
            address[11:0] <= {address[11:3], top_lane} + 12'd1;
            beats_after   <= beats_after - 8'd1;
            ends_burst    <= beats_after == 8'd1;
            if (ends_piece) piece_from <= 4'd0;
        end
        if (active && !offering) begin
            awaddr <= {base + {4'd0, address[27:7]}, piece_from, 3'd0};
            awlen  <= address[6:3] - piece_from;
        end
    end

    // The handshakes, and the verdict on each beat.
    always @(posedge clk)
        if (!resetn) begin
            {queued, active, word_is_whole, offering}     <= 4'd0;
            {misplaced_last, is_malformed, was_malformed} <= 3'd0;
            word_strobes <= 8'd0;
            to_answer    <= 6'd0;
        end else begin
            queued        <= core_awvalid && core_awready || queued && !begins;
            word_is_whole <= beat && (fills_word || ends_burst);
            word_strobes  <= (word_is_whole ? 8'd0 : word_strobes) | {8{beat}} & strobes;
            offering      <= beat && ends_piece || offering && !(awvalid && awready);
            to_answer     <= to_answer + {5'd0, bvalid && piece_ends_burst} - {5'd0, core_bvalid && core_bready};
            was_malformed <= is_malformed;
            if (begins) begin
                active       <= queued_is_legal && !queued_leaves_page;
                is_malformed <= !queued_is_legal || queued_leaves_page;
            end
            if (beat) begin
                active         <= !ends_burst;
                misplaced_last <= core_wlast != ends_burst;
            end
        end
endmodule
