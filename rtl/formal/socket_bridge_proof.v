`default_nettype none

// The socket bridge's promises. Every input is free in every cycle; only the static side's register
// master is assumed to keep to AXI. Nothing at all is assumed of the core.
module socket_bridge_proof #(
    parameter integer TIMEOUT = 1024
) (
    input wire        clk, isolate, hold_reset,
    input wire [15:0] awaddr, araddr,
    input wire [31:0] wdata,
    input wire [ 3:0] wstrb,
    input wire        awvalid, wvalid, bready, arvalid, rready,
    input wire [72:0] to_beat,
    input wire        to_valid, from_ready,
    input wire        core_awready, core_wready, core_bvalid, core_arready, core_rvalid,
    input wire [ 1:0] core_bresp, core_rresp,
    input wire [31:0] core_rdata,
    input wire [72:0] core_out_beat,
    input wire        core_in_ready, core_out_valid, core_irq
);
    localparam [1:0] OKAY = 2'b00, EXOKAY = 2'b01, SLVERR = 2'b10;

    reg resetn = 1'b0;
    always @(posedge clk) resetn <= 1'b1;

    wire        isolated, timed_out, awready, wready, bvalid, arready, rvalid, to_ready, from_valid, irq;
    wire [ 1:0] bresp, rresp;
    wire [31:0] rdata, core_wdata;
    wire [72:0] from_beat, core_in_beat;
    wire [15:0] core_addr;
    wire [ 3:0] core_wstrb;
    wire        core_resetn, core_awvalid, core_wvalid, core_bready, core_arvalid, core_rready;
    wire        core_in_valid, core_out_ready;

    socket_bridge #(.TIMEOUT(TIMEOUT)) dut (
        .clk(clk), .resetn(resetn),
        .isolate(isolate), .hold_reset(hold_reset), .isolated(isolated), .timed_out(timed_out),
        .s_axi_awaddr(awaddr), .s_axi_awvalid(awvalid), .s_axi_awready(awready),
        .s_axi_wdata(wdata), .s_axi_wstrb(wstrb), .s_axi_wvalid(wvalid), .s_axi_wready(wready),
        .s_axi_bresp(bresp), .s_axi_bvalid(bvalid), .s_axi_bready(bready),
        .s_axi_araddr(araddr), .s_axi_arvalid(arvalid), .s_axi_arready(arready),
        .s_axi_rdata(rdata), .s_axi_rresp(rresp), .s_axi_rvalid(rvalid), .s_axi_rready(rready),
        .s_axis_tdata(to_beat[63:0]), .s_axis_tkeep(to_beat[71:64]), .s_axis_tlast(to_beat[72]),
        .s_axis_tvalid(to_valid), .s_axis_tready(to_ready),
        .m_axis_tdata(from_beat[63:0]), .m_axis_tkeep(from_beat[71:64]), .m_axis_tlast(from_beat[72]),
        .m_axis_tvalid(from_valid), .m_axis_tready(from_ready), .irq(irq),
        .core_resetn(core_resetn), .core_addr(core_addr), .core_awvalid(core_awvalid), .core_awready(core_awready),
        .core_wdata(core_wdata), .core_wstrb(core_wstrb), .core_wvalid(core_wvalid), .core_wready(core_wready),
        .core_bresp(core_bresp), .core_bvalid(core_bvalid), .core_bready(core_bready),
        .core_arvalid(core_arvalid), .core_arready(core_arready),
        .core_rdata(core_rdata), .core_rresp(core_rresp), .core_rvalid(core_rvalid), .core_rready(core_rready),
        .core_in_tdata(core_in_beat[63:0]), .core_in_tkeep(core_in_beat[71:64]), .core_in_tlast(core_in_beat[72]),
        .core_in_tvalid(core_in_valid), .core_in_tready(core_in_ready),
        .core_out_tdata(core_out_beat[63:0]), .core_out_tkeep(core_out_beat[71:64]),
        .core_out_tlast(core_out_beat[72]), .core_out_tvalid(core_out_valid), .core_out_tready(core_out_ready),
        .core_irq(core_irq)
    );

    // What an observer of the ports can keep track of.
    wire       write_taken = awvalid && awready;
    wire       read_taken  = arvalid && arready;
    wire       answering   = bvalid || rvalid;
    reg        has_past = 1'b0;
    reg        write_open, read_open, taken_while_isolated;
    reg [11:0] unanswered_for, isolating_for;
    reg [ 1:0] ignored_for, writes_ahead_of_read, reads_ahead_of_write, beats_held;

    always @(posedge clk) begin
        has_past             <= resetn;
        write_open           <= resetn && (write_taken || write_open && !(bvalid && bready));
        read_open            <= resetn && (read_taken || read_open && !(rvalid && rready));
        unanswered_for       <= resetn && (write_open || read_open) && !answering ? unanswered_for + 1 : 0;
        isolating_for        <= resetn && isolate && !isolated ? isolating_for + 1 : 0;
        ignored_for          <= resetn && (awvalid && wvalid || arvalid) && !write_open && !read_open
                                && !write_taken && !read_taken ? ignored_for + 1 : 0;
        writes_ahead_of_read <= resetn && arvalid && !arready ? writes_ahead_of_read + write_taken : 0;
        reads_ahead_of_write <= resetn && awvalid && wvalid && !awready ? reads_ahead_of_write + read_taken : 0;
        beats_held           <= resetn ? beats_held + (core_out_valid && core_out_ready) - (from_valid && from_ready) : 0;
        if (write_taken || read_taken) taken_while_isolated <= isolated && isolate;
    end

    // The master holds a request until it is taken.
    always @(posedge clk)
        if (has_past) begin
            if ($past(awvalid && !awready)) assume (awvalid && $stable(awaddr));
            if ($past(wvalid && !wready)) assume (wvalid && $stable(wdata) && $stable(wstrb));
            if ($past(arvalid && !arready)) assume (arvalid && $stable(araddr));
        end

    // 1. The static side stays legal AXI.
    always @(posedge clk)
        if (resetn) begin
            assert (write_taken == (wvalid && wready));
            assert (!bvalid || write_open && bresp != EXOKAY);
            assert (!rvalid || read_open && rresp != EXOKAY);
            assert (from_valid == (beats_held != 0));
            if (has_past && $past(bvalid && !bready)) assert (bvalid && $stable(bresp));
            if (has_past && $past(rvalid && !rready)) assert (rvalid && $stable(rresp) && $stable(rdata));
            if (has_past && $past(from_valid && !from_ready)) assert (from_valid && $stable(from_beat));
        end

    // 2. Every access is taken in its turn and answered within a bound, and so is a request to isolate.
    always @(posedge clk)
        if (resetn) begin
            assert (ignored_for <= 1);
            assert (writes_ahead_of_read <= 1 && reads_ahead_of_write <= 1);
            assert (unanswered_for <= TIMEOUT);
            assert (isolating_for <= TIMEOUT + 2);
        end

    // 3. Nothing passes while isolated, and the core goes into reset only then.
    always @(posedge clk)
        if (resetn) begin
            if (isolated) begin
                assert (!core_awvalid && !core_wvalid && !core_arvalid && !core_bready && !core_rready);
                assert (core_addr == 0 && core_wdata == 0 && core_wstrb == 0);
                assert (!core_in_valid && core_in_beat == 0 && to_ready);
                assert (!core_out_ready && !irq);
            end
            if (answering && taken_while_isolated) assert (bresp == SLVERR && rresp == SLVERR && rdata == 0);
            if (has_past && $fell(core_resetn)) assert (isolated);
        end

    // Induction starts from any state, so it must be told which states cannot be reached. Flattening
    // connects these wires to those of the same name in the bridge.
    (* hierconn *) wire [$clog2(TIMEOUT)-1:0] \dut.registers.waited ;
    (* hierconn *) wire \dut.registers.wrote_last ;
    (* hierconn *) wire \dut.streaming ;
    (* hierconn *) wire \dut.from_core_ready ;
    wire forwarding = core_bready || core_rready;

    always @(posedge clk)
        if (resetn) begin
            assert ({2'b0, awready} + arready + core_bready + core_rready + bvalid + rvalid <= 1);
            assert (write_open == (core_bready || bvalid) && read_open == (core_rready || rvalid));
            assert ((!awready || awvalid && wvalid) && (!arready || arvalid));
            assert (ignored_for == 0 || awready || arready);
            assert (writes_ahead_of_read == 0 || arvalid && \dut.registers.wrote_last && !awready);
            assert (reads_ahead_of_write == 0 || awvalid && wvalid && !\dut.registers.wrote_last && !arready);
            assert (!isolated || !\dut.streaming && !forwarding);
            assert (beats_held == (\dut.from_core_ready ? {1'b0, from_valid} : 2'd2));
            if (forwarding) begin
                assert (unanswered_for == \dut.registers.waited && !taken_while_isolated);
                assert (isolating_for <= \dut.registers.waited );
            end else begin
                assert (\dut.registers.waited == 0 && !core_awvalid && !core_wvalid && !core_arvalid);
                assert (core_addr == 0 && core_wdata == 0 && core_wstrb == 0);
            end
            assert (isolating_for == 0 || !\dut.streaming );
            assert (isolating_for <= TIMEOUT || isolated);
        end

    // The proof is not empty: each of these can happen.
    always @(posedge clk)
        if (has_past) begin
            cover (bvalid && bresp == OKAY);
            cover (rvalid && rresp == OKAY && rdata == 32'h4A55474C);
            cover (rvalid && unanswered_for == TIMEOUT && timed_out);
            cover (bvalid && taken_while_isolated);
            cover (isolated && isolating_for > TIMEOUT);
            cover (isolated && beats_held == 2);
            cover (core_in_valid && core_in_ready && $past(core_in_valid && core_in_ready) && from_valid && irq);
            cover (writes_ahead_of_read == 1 && read_taken);
            cover ($fell(timed_out));
        end
endmodule
