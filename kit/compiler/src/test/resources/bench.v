`default_nettype none

// Drives a core by commands from the standard input, with stalls on both streams. All numbers are hexadecimal.
//   1 ADDRESS VALUE    writes a register
//   2 ADDRESS 0        reads one
//   3 IN OUT BEAT...   sends a packet, and takes an answer of so many beats
//   4 0 0              resets the core
module bench;
    localparam integer STDIN = 32'h8000_0000;

    reg clk = 0, resetn = 0, writes = 0, reads = 0, s_valid = 0, s_last = 0, m_ready = 0;
    reg [31:0] command, first, second, sent, received, waited;
    reg [63:0] s_data = 0;
    reg [63:0] beats[0:4095];
    wire written, has_read, s_ready, m_valid, m_last;
    wire [31:0] read_data;
    wire [63:0] m_data;
    integer seed = 1, fields;

    tested_core core (
        .clk(clk), .resetn(resetn),
        .s_axi_awaddr(first[15:0]), .s_axi_awvalid(writes), .s_axi_awready(written), .s_axi_wdata(second),
        .s_axi_wstrb(4'hF), .s_axi_wvalid(writes), .s_axi_bready(1'b1),
        .s_axi_araddr(first[15:0]), .s_axi_arvalid(reads), .s_axi_rdata(read_data), .s_axi_rvalid(has_read),
        .s_axi_rready(1'b1),
        .s_axis_tdata(s_data), .s_axis_tkeep(8'hFF), .s_axis_tlast(s_last), .s_axis_tvalid(s_valid),
        .s_axis_tready(s_ready),
        .m_axis_tdata(m_data), .m_axis_tlast(m_last), .m_axis_tvalid(m_valid), .m_axis_tready(m_ready)
    );

    task tick;
        begin
            #1 clk = 1;
            #1 clk = 0;
        end
    endtask

    task stream;
        reg is_taken;
        begin
            for (sent = 0; sent < first; sent = sent + 1) fields = $fscanf(STDIN, "%h", beats[sent]);
            {sent, received} = 0;
            for (waited = 0; (sent < first || received < second) && waited < 2_000_000; waited = waited + 1) begin
                if (!s_valid && sent < first && $random(seed) % 4 != 0)
                    {s_valid, s_last, s_data} = {1'b1, sent + 1 == first, beats[sent]};
                m_ready = $random(seed) % 4 != 0;
                #1 is_taken = s_valid && s_ready;
                if (m_valid && m_ready) begin
                    received = received + 1;
                    if (m_last == (received == second)) $write("%h ", m_data);
                    else $write("misplaced-tlast ");
                end
                tick;
                if (is_taken) {s_valid, sent} = {1'b0, sent + 32'd1};
            end
            m_ready = 0;
            if (sent < first || received < second) $write("hung");
        end
    endtask

    initial
        while ($fscanf(STDIN, "%h %h %h", command, first, second) == 3) begin
            case (command)
                1: begin
                    writes = 1;
                    while (!written) tick;
                    tick;
                    writes = 0;
                    tick;
                end
                2: begin
                    reads = 1;
                    tick;
                    reads = 0;
                    $write("%h", read_data);
                    tick;
                end
                3: stream;
                default: begin
                    resetn = 0;
                    repeat (4) tick;
                    resetn = 1;
                end
            endcase
            $write("\n");
            $fflush;
        end
endmodule
