`default_nettype none
`include "axil.vh"

// Feeds the ICAP a word a cycle, from a stream (low half of a beat first) or from the write FIFO.
// Its registers are those of AXI HWICAP, which here reads one word at a time, and one more: what the
// status pins showed, and the latency of a read.
module icap_controller (
    input  wire        clk,
    input  wire        resetn,
    `AXIL_SLAVE_PORTS,

    input  wire [63:0] s_axis_tdata,
    // Whether the beat's high half holds a word.
    input  wire        s_axis_two_words,
    input  wire        s_axis_tvalid,
    output wire        s_axis_tready,

    output reg         icap_csib,
    output reg         icap_rdwrb,
    output reg  [31:0] icap_i,
    input  wire [31:0] icap_o,
    // AVAIL of ICAPE3. Tie it high for ICAPE2.
    input  wire        icap_avail
);
    localparam [ 9:0] ADDR_WRITE_FIFO = 10'h100;
    localparam [ 9:0] ADDR_READ_FIFO  = 10'h104;
    localparam [ 9:0] ADDR_CONTROL    = 10'h10C;
    localparam [ 9:0] ADDR_STATUS     = 10'h110;
    localparam [ 9:0] ADDR_VACANCY    = 10'h114;
    localparam [ 9:0] ADDR_OUTCOME    = 10'h120;

    // A read turns the port round while it is deselected, as that would otherwise be an abort.
    localparam [ 4:0] READ_TURN       = 5'd2;
    localparam [ 4:0] READ_SELECT     = 5'd4;
    localparam [ 4:0] READ_TURN_BACK  = 5'd24;

    wire        write;
    wire [ 9:0] write_addr, read_addr;
    wire [31:0] write_data;
    reg  [31:0] read_data;
    wire        command    = write && write_addr == ADDR_CONTROL;
    wire        abort      = command && write_data[4];
    wire        clear      = command && write_data[4:2] != 0;

    wire [31:0] queue_head;
    wire [ 6:0] queued;
    reg         flushing;
    reg         high_half;
    reg  [ 3:0] abort_steps;
    reg  [ 4:0] read_step;
    // The cycles from selecting the port to its answer. The driver finds the right number by reading the IDCODE.
    reg  [ 3:0] read_latency;
    reg  [31:0] answer;
    reg         available;
    reg  [31:0] pins;
    reg         was_synced;
    reg         was_sound;
    reg         has_synced;
    reg         has_failed;

    wire        aborting    = abort_steps != 0;
    wire        reading     = read_step != 0;
    wire [ 4:0] read_end    = READ_SELECT + {1'b0, read_latency};
    wire        port_free   = available && !aborting && !reading;
    wire        from_queue  = port_free && flushing && queued != 0;
    wire        from_stream = port_free && !flushing && s_axis_tvalid;
    wire        ends_beat   = high_half || !s_axis_two_words;

    assign s_axis_tready = port_free && !flushing && ends_beat;

    window_registers #(.ID("ICAP"), .VERSION(1)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_addr(read_addr), .read_data(read_data)
    );

    fifo #(.WIDTH(32), .DEPTH_BITS(6)) queue (
        .clk(clk), .resetn(resetn && !clear),
        .push(write && write_addr == ADDR_WRITE_FIFO && !queued[6]), .push_data(write_data),
        .pop(from_queue), .head(queue_head), .count(queued)
    );

    // Answers register reads.
    always @*
        case (read_addr)
            ADDR_READ_FIFO: read_data = mirror(answer);
            ADDR_CONTROL:   read_data = {27'd0, aborting, 2'd0, reading, flushing};
            ADDR_STATUS:    read_data = {29'd0, 2'b10, !flushing && !aborting && !reading && !s_axis_tvalid};
            ADDR_VACANCY:   read_data = {25'd0, 7'd64 - queued};
            ADDR_OUTCOME:   read_data = {20'd0, read_latency, 5'd0, has_failed, has_synced, was_synced};
            default:        read_data = 32'd0;
        endcase

    // The primitive wants the bits of each byte mirrored.
    function [31:0] mirror(input [31:0] word);
        reg [31:0] nibbles, pairs;
        begin
            nibbles = (word & 32'h0F0F0F0F) << 4 | (word >> 4) & 32'h0F0F0F0F;
            pairs   = (nibbles & 32'h33333333) << 2 | (nibbles >> 2) & 32'h33333333;
            mirror  = (pairs & 32'h55555555) << 1 | (pairs >> 1) & 32'h55555555;
        end
    endfunction

    // Remembers what DALIGN and CFGERR_B did during writes. Only their edges count: an earlier load's
    // error shows until the CRC is reset, and in Xilinx's model both pins are always low. During an
    // abort or a read the pins carry other things.
    always @(posedge clk) begin
        pins       <= icap_o;
        was_synced <= pins[6];
        was_sound  <= pins[7];
        if (!resetn || clear) begin
            has_synced <= 1'b0;
            has_failed <= 1'b0;
        end else if (!aborting && !reading) begin
            if (pins[6] && !was_synced) has_synced <= 1'b1;
            if (!pins[7] && was_sound) has_failed <= 1'b1;
        end
    end

    // Drives the port with the next word, with a read, or with the abort sequence.
    always @(posedge clk) begin
        available <= icap_avail;

        if (aborting) begin
            // The port aborts when RDWRB changes while it is selected. Going from read to write
            // does that without handing it a stray word.
            abort_steps <= abort_steps - 4'd1;
            icap_rdwrb  <= abort_steps == 4'd14 || abort_steps == 4'd13;
            icap_csib   <= !(abort_steps == 4'd13 || abort_steps == 4'd12);
        end else if (reading) begin
            read_step  <= read_step + 5'd1;
            icap_rdwrb <= read_step >= READ_TURN && read_step < READ_TURN_BACK;
            icap_csib  <= !(read_step >= READ_SELECT && read_step <= read_end);
            if (read_step == read_end + 5'd2) answer <= pins;
        end else icap_csib <= !(from_queue || from_stream);

        if (from_queue || from_stream)
            icap_i <= mirror(from_queue ? queue_head : high_half ? s_axis_tdata[63:32] : s_axis_tdata[31:0]);
        if (from_stream) high_half <= !ends_beat;

        if (command && write_data[0]) flushing <= 1'b1;
        else if (queued == 0) flushing <= 1'b0;
        if (abort && !aborting) abort_steps <= 4'd15;
        if (command && write_data[1] && !reading) read_step <= 5'd1;
        if (write && write_addr == ADDR_OUTCOME && write_data[11:8] != 0) read_latency <= write_data[11:8];

        if (!resetn || clear) begin
            flushing  <= 1'b0;
            high_half <= 1'b0;
        end
        if (!resetn || abort) read_step <= 5'd0;
        if (!resetn) begin
            abort_steps  <= 4'd0;
            read_latency <= 4'd3;
            icap_csib    <= 1'b1;
            icap_rdwrb   <= 1'b0;
        end
    end
endmodule
