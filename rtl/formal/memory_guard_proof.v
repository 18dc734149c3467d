`default_nettype none

// The memory guard's promises. The core's signals and the driver's writes are free in every cycle. Memory is
// assumed only to answer nothing that it was not asked.
module memory_guard_proof (
    input wire        clk, isolate, hold_reset, write,
    input wire [ 9:0] write_addr,
    input wire [31:0] write_data, core_araddr, core_awaddr,
    input wire [ 7:0] core_arlen, core_awlen, core_wstrb,
    input wire [ 2:0] core_arsize, core_awsize,
    input wire [ 1:0] core_arburst, core_awburst,
    input wire [63:0] core_wdata, rdata,
    input wire        core_arvalid, core_rready, core_awvalid, core_wlast, core_wvalid, core_bready,
    input wire        arready, rerror, rvalid, awready, wtake, berror, bvalid
);
    reg resetn = 1'b0;
    reg has_past = 1'b0;
    always @(posedge clk) {has_past, resetn} <= {resetn, 1'b1};

    wire        isolated, faulted, core_arready, core_rlast, core_rvalid, core_awready, core_wready, core_bvalid;
    wire        arvalid, awvalid;
    wire [63:0] core_rdata;
    wire [31:0] araddr, awaddr;
    wire [ 3:0] arlen, awlen;

    memory_guard dut (
        .clk(clk), .resetn(resetn), .isolate(isolate), .hold_reset(hold_reset), .isolated(isolated), .faulted(faulted),
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_addr(10'd0),
        .core_araddr(core_araddr), .core_arlen(core_arlen), .core_arsize(core_arsize), .core_arburst(core_arburst),
        .core_arvalid(core_arvalid), .core_arready(core_arready),
        .core_rdata(core_rdata), .core_rlast(core_rlast), .core_rvalid(core_rvalid), .core_rready(core_rready),
        .core_awaddr(core_awaddr), .core_awlen(core_awlen), .core_awsize(core_awsize), .core_awburst(core_awburst),
        .core_awvalid(core_awvalid), .core_awready(core_awready),
        .core_wdata(core_wdata), .core_wstrb(core_wstrb), .core_wlast(core_wlast),
        .core_wvalid(core_wvalid), .core_wready(core_wready), .core_bvalid(core_bvalid), .core_bready(core_bready),
        .araddr(araddr), .arlen(arlen), .arvalid(arvalid), .arready(arready),
        .rdata(rdata), .rerror(rerror), .rvalid(rvalid),
        .awaddr(awaddr), .awlen(awlen), .awvalid(awvalid), .awready(awready),
        .wtake(wtake), .berror(berror), .bvalid(bvalid)
    );

    // Flattening connects these wires to those of the same name in the guard.
    (* hierconn *) wire        \dut.connected , \dut.reader.asking , \dut.reader.is_legal , \dut.reader.has_word ;
    (* hierconn *) wire        \dut.writer.active , \dut.writer.push , \dut.writer.word_ends_piece ;
    (* hierconn *) wire        \dut.writer.refused , \dut.writer.is_malformed , \dut.writer.word_is_whole ;
    (* hierconn *) wire        \dut.writer.offering , \dut.reader.offering , \dut.reader.looked_up ;
    (* hierconn *) wire [15:0] \dut.readable , \dut.writable ;
    (* hierconn *) wire [31:0] \dut.reader.address , \dut.writer.address ;
    (* hierconn *) wire [24:0] \dut.reader.base , \dut.writer.base ;
    (* hierconn *) wire [27:0] \dut.reader.bytes , \dut.writer.bytes ;
    (* hierconn *) wire [12:0] \dut.reader.last ;
    (* hierconn *) wire [ 7:0] \dut.writer.word_strobes ;
    (* hierconn *) wire [ 6:0] \dut.reader.reserved , \dut.reader.buffered , \dut.writer.buffered ;
    (* hierconn *) wire [ 4:0] \dut.writer.pieces ;
    (* hierconn *) wire [ 3:0] \dut.writer.piece_from ;

    // What memory has been asked for, and has not done.
    reg  [7:0] words_to_read, words_to_write;
    reg  [4:0] writes_to_answer;
    // The words that the writer has pushed since it last marked one as the end of a burst.
    reg  [4:0] words_in_piece;
    wire [7:0] read_offered  = arvalid ? arlen + 8'd1 : 8'd0;
    wire [7:0] write_offered = awvalid ? awlen + 8'd1 : 8'd0;
    wire       closes_piece  = \dut.writer.push && \dut.writer.word_ends_piece ;
    wire [4:0] open_words    = closes_piece ? 5'd0 : words_in_piece + \dut.writer.push ;

    always @(posedge clk) begin
        words_to_read    <= isolated || !resetn ? 0 : words_to_read + (arready ? read_offered : 0) - rvalid;
        words_to_write   <= isolated || !resetn ? 0 : words_to_write + (awready ? write_offered : 0) - wtake;
        writes_to_answer <= isolated || !resetn ? 0 : writes_to_answer + (awvalid && awready) - bvalid;
        words_in_piece   <= isolated || !resetn ? 0 : open_words;
    end

    always @* begin
        assume (!rvalid || words_to_read != 0);
        assume (!wtake || words_to_write != 0);
        // A write is answered after its data.
        assume (!bvalid || writes_to_answer > 1 || writes_to_answer == 1 && words_to_write == 0);
    end

    // The lines of the buffer that each half was looking at, and the bytes of the word that it was writing.
    reg  [24:0] read_base, write_base;
    reg  [27:0] read_bytes, write_bytes;
    reg  [24:0] written_word;
    reg         could_read, could_write;
    reg  [ 7:0] strobes_before;
    wire [24:0] read_line  = araddr[31:7] - read_base;
    wire [24:0] write_line = awaddr[31:7] - write_base;
    wire [ 7:0] new_strobes = \dut.writer.word_strobes & ~strobes_before;
    reg         was_refused;

    always @(posedge clk) begin
        {read_base, read_bytes}   <= {\dut.reader.base , \dut.reader.bytes };
        {write_base, write_bytes} <= {\dut.writer.base , \dut.writer.bytes };
        could_read                <= \dut.readable [\dut.reader.address [31:28]];
        could_write               <= \dut.writable [\dut.writer.address [31:28]];
        written_word              <= \dut.writer.address [27:3];
        was_refused               <= \dut.writer.refused ;
        strobes_before            <= \dut.writer.word_is_whole ? 8'd0 : \dut.writer.word_strobes ;
    end

    // 1. Each burst lies in a line of a buffer that is open for it, and no byte past a buffer's end is written.
    integer lane;
    always @(posedge clk)
        if (has_past) begin
            if ($rose(arvalid)) assert (could_read && {read_line, 7'd0} < read_bytes);
            if ($rose(awvalid)) assert (could_write && {write_line, 7'd0} < write_bytes);
            for (lane = 0; lane < 8; lane = lane + 1)
                if (new_strobes[lane] && !\dut.writer.refused )
                    assert (could_write && {written_word, lane[2:0]} < write_bytes);
            // What a refused beat has left in the word goes nowhere.
            if (was_refused && !$past(isolated)) assert (\dut.writer.refused );
            if (\dut.writer.refused ) assert (!\dut.writer.push );
            if (arvalid) assert (araddr[2:0] == 0 && {1'b0, araddr[6:3]} + arlen <= 5'd15);
            if (awvalid) assert (awaddr[2:0] == 0 && {1'b0, awaddr[6:3]} + awlen <= 5'd15);
        end

    // 2. Memory sees legal AXI, and never waits: there is room for all that is read, and all of a write is at hand.
    always @(posedge clk)
        if (has_past) begin
            if ($past(arvalid && !arready)) assert (arvalid && $stable(araddr) && $stable(arlen));
            if ($past(awvalid && !awready)) assert (awvalid && $stable(awaddr) && $stable(awlen));
            assert ($rose(awvalid) == closes_piece);
            if (closes_piece) assert (words_in_piece == awlen);
            if (!isolated) begin
                assert ({1'b0, words_to_read} + read_offered + \dut.reader.buffered <= 9'd64);
                assert (words_to_write <= \dut.writer.buffered && \dut.writer.buffered <= 7'd63);
            end
        end

    // 3. Once cut off it begins nothing and the core hears nothing. It is isolated just when memory has finished.
    wire memory_is_done = !arvalid && !awvalid && words_to_read == 0 && words_to_write == 0 && writes_to_answer == 0;
    always @(posedge clk)
        if (has_past) begin
            if ($past(isolate || hold_reset || faulted)) assert (!\dut.connected );
            if (!$past(\dut.connected )) assert (!$rose(arvalid) && !$rose(awvalid) && !core_rvalid && core_rdata == 0);
            if (!\dut.connected ) assert (!core_arready && !core_awready && !core_wready && !core_bvalid);
            if (isolated) assert (memory_is_done && !\dut.connected );
            if ($past(!\dut.connected && !isolated && memory_is_done)) assert (isolated);
        end

    // The states that cannot be reached, for the induction.
    always @(posedge clk)
        if (has_past && !isolated) begin
            assert (\dut.reader.reserved == words_to_read + \dut.reader.buffered );
            if (\dut.reader.looked_up ) assert (\dut.reader.offering && \dut.reader.asking );
            if (\dut.reader.has_word ) assert (\dut.reader.buffered != 0);
            if (\dut.reader.offering ) assert (\dut.reader.reserved <= 7'd48);
            if (\dut.reader.asking && !\dut.reader.last [12])
                assert (\dut.reader.address [11:3] <= \dut.reader.last [11:3]);
            assert (\dut.writer.pieces + closes_piece == writes_to_answer + awvalid);
            assert ({1'b0, \dut.writer.pieces } + closes_piece <= 16 && writes_to_answer <= 16);
            assert (writes_to_answer != 0 || words_to_write == 0);
            assert ({2'd0, \dut.writer.buffered } + \dut.writer.push
                    == {1'b0, words_to_write} + write_offered + open_words);
            assert (words_in_piece <= 15 && \dut.writer.buffered + \dut.writer.push <= 7'd63);
            if (\dut.writer.is_malformed ) assert (!\dut.writer.active );
            if (!\dut.writer.refused ) begin
                if (\dut.writer.active )
                    assert ({1'b0, \dut.writer.address [6:3]} == {1'b0, \dut.writer.piece_from } + {1'b0, open_words});
                else assert (open_words == 0);
            end
        end

    // The proof is not empty: each of these can happen.
    always @(posedge clk)
        if (has_past) begin
            cover (core_rvalid && core_rlast && core_rdata == 64'h4A55_474C_4A55_474C);
            cover (core_bvalid);
            cover (faulted && isolated);
            cover (!\dut.connected && words_to_write == 2);
        end
endmodule
