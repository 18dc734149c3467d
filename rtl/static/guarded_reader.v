`default_nettype none

// The reading half of memory_guard. It cuts a core's bursts at lines of 128 bytes, and asks memory for a piece
// only if that lies in a readable buffer and there is room for its data.
module guarded_reader (
    input  wire        clk,
    // Low only while `quiet`.
    input  wire        resetn,
    input  wire        connected,
    // Nothing is under way in memory.
    output wire        quiet,
    // Nor has the core anything left to take.
    output wire        idle,
    output wire        strayed,
    output reg         illegal,
    // What is being asked for. Its top four bits choose the buffer that the next three inputs describe.
    output reg  [31:0] address,
    input  wire        allowed,
    input  wire [31:7] base,
    input  wire [27:0] bytes,

    input  wire [31:0] core_araddr,
    input  wire [ 7:0] core_arlen,
    input  wire [ 2:0] core_arsize,
    input  wire [ 1:0] core_arburst,
    input  wire        core_arvalid,
    output wire        core_arready,
    output reg  [63:0] core_rdata,
    output reg         core_rlast,
    output reg         core_rvalid,
    input  wire        core_rready,

    output reg  [31:0] araddr,
    output reg  [ 3:0] arlen,
    output wire        arvalid,
    input  wire        arready,
    input  wire [63:0] rdata,
    input  wire        rvalid
);
    `include "axi_bursts.vh"

    localparam [6:0] ROOM_FOR_A_PIECE = 7'd48;

    reg         asking;
    reg         is_legal;
    reg         is_wide;
    // Where in its page the burst's last beat begins.
    reg  [12:0] last;
    // A piece was looked up in the last cycle. It is offered from then on, unless `strayed` says that it lies outside.
    reg         looked_up;
    reg         offering;
    // Words that memory has been asked for, and that have not left the buffer.
    reg  [ 6:0] reserved;

    // The burst that the core is being answered, and its next beat.
    reg         has_burst;
    reg  [ 1:0] size;
    reg  [ 7:0] beats_after;
    reg         is_last;
    // The highest lane of the word that the beat covers.
    reg  [ 2:0] top_lane;

    wire [ 6:0] buffered;
    wire [63:0] word;
    wire        has_word;
    wire [ 5:0] bursts;
    wire [ 2:0] next_lane;
    wire [ 1:0] next_size;
    wire [ 7:0] next_len;

    wire        taken      = core_arvalid && core_arready;
    wire        ends_burst = address[11:7] == last[11:7];
    // For the line in which the buffer ends. A master of 128 bits reads whole beats, so full words may run on to the
    // next 16 bytes.
    wire        fits_line  = ends_burst ? {last[6:4], is_wide ? 4'd0 : last[3:0]} < bytes[6:0]
                           : is_wide && bytes[6:0] > 7'h70;
    wire        may_ask    = asking && connected && !offering;
    wire        looks_up   = may_ask && is_legal && !last[12] && reserved <= ROOM_FOR_A_PIECE;
    wire        accepted   = arvalid && arready;
    wire        answering  = connected && has_word && (!core_rvalid || core_rready);
    wire        pop        = answering && (is_last || &top_lane);
    wire        is_free    = !has_burst || answering && is_last;

    assign arvalid      = offering && !strayed;
    assign core_arready = connected && !asking && !bursts[5];
    assign quiet        = !arvalid && reserved == buffered;
    assign idle         = bursts == 0 && !has_burst && !core_rvalid;

    bounds_check bounds (
        .clk(clk), .resetn(resetn), .check(looks_up), .allowed(allowed),
        .line(address[27:7]), .end_line(bytes[27:7]), .fits_end_line(fits_line), .strayed(strayed)
    );

    block_fifo buffer (
        .clk(clk), .resetn(resetn), .push(rvalid), .push_data(rdata), .pop(pop),
        .head(word), .has_head(has_word), .count(buffered), .push_mark(1'b0),
        /* verilator lint_off PINCONNECTEMPTY */
        .head_mark()
        /* verilator lint_on PINCONNECTEMPTY */
    );

    fifo #(.WIDTH(13), .DEPTH_BITS(5)) shapes (
        .clk(clk), .resetn(resetn), .push(taken), .push_data({core_araddr[2:0], core_arsize[1:0], core_arlen}),
        .pop(is_free && bursts != 0), .head({next_lane, next_size, next_len}), .count(bursts)
    );

    // Takes a burst, and goes through its pieces.
    always @(posedge clk) begin
        if (taken) begin
            address  <= core_araddr;
            last     <= last_beat(core_araddr[11:0], core_arlen, core_arsize[1:0]);
            is_legal <= has_legal_form(core_arlen, core_arsize[2], core_arburst);
            is_wide  <= core_arsize[1:0] == 2'd3;
        end else if (looked_up && !strayed) address[11:0] <= {address[11:7] + 5'd1, 7'd0};
        if (may_ask) begin
            araddr <= {base + {4'd0, address[27:7]}, address[6:3], 3'd0};
            arlen  <= (ends_burst ? last[6:3] : 4'hF) - address[6:3];
        end
    end

    // Asks for each piece.
    always @(posedge clk)
        if (!resetn) begin
            {asking, looked_up, offering, illegal} <= 4'd0;
            reserved <= 7'd0;
        end else begin
            if (taken) asking <= 1'b1;
            else if (looked_up && !strayed) asking <= !ends_burst;
            if (may_ask && (!is_legal || last[12])) illegal <= 1'b1;
            looked_up <= looks_up;
            offering  <= looks_up || offering && !accepted;
            reserved  <= reserved + (accepted ? {3'd0, arlen} : {7{pop}}) + {6'd0, accepted && !pop};
        end

    // Counts through the beats of the oldest burst, whose shape is here long before its data.
    always @(posedge clk) begin
        if (is_free) begin
            has_burst <= bursts != 0;
            if (bursts != 0) begin
                size        <= next_size;
                beats_after <= next_len;
                is_last     <= next_len == 0;
                top_lane    <= next_lane | within_beat(next_size);
            end
        end else if (answering) begin
            beats_after <= beats_after - 8'd1;
            is_last     <= beats_after == 8'd1;
            top_lane    <= top_lane + 3'd1 | within_beat(size);
        end
        if (!resetn) has_burst <= 1'b0;
    end

    // Hands the core its beats.
    always @(posedge clk)
        if (!resetn || !connected) begin
            core_rvalid <= 1'b0;
            core_rlast  <= 1'b0;
            core_rdata  <= 64'd0;
        end else if (answering) begin
            core_rvalid <= 1'b1;
            core_rlast  <= is_last;
            core_rdata  <= size == 2'd3 ? word : {2{top_lane[2] ? word[63:32] : word[31:0]}};
        end else if (core_rready) core_rvalid <= 1'b0;
endmodule
