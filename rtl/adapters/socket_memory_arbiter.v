`default_nettype none
`include "socket_memory.vh"

// Shares the socket's memory port among a core's masters, round robin. One master is only wired through.
module socket_memory_arbiter #(
    parameter integer MASTERS = 1
) (
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire                                     clk,
    input  wire                                     resetn,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [ `SOCKET_REQUEST_BITS*MASTERS-1:0] requests,
    output wire [`SOCKET_RESPONSE_BITS*MASTERS-1:0] responses,
    output wire [         `SOCKET_REQUEST_BITS-1:0] request,
    input  wire [        `SOCKET_RESPONSE_BITS-1:0] response
);
    genvar m;
    generate
        if (MASTERS == 1) begin : alone
            assign request   = requests;
            assign responses = response;
        end else begin : shared
            localparam integer BITS = $clog2(MASTERS);
            localparam [31:0]  LAST = MASTERS - 1;

            wire [       44:0] ar[0:MASTERS-1], aw[0:MASTERS-1];
            wire [       72:0] w[0:MASTERS-1];
            wire [MASTERS-1:0] arvalid, rready, awvalid, wvalid, bready;
            wire [       63:0] rdata;
            wire               arready, rlast, rvalid, awready, wready, bvalid;
            wire [   BITS-1:0] reader, writer, answered;
            wire               reads_full, writes_full, no_write;
            reg  [   BITS-1:0] read_turn, write_turn;
            reg                may_write;

            wire reading = arvalid[read_turn] && !reads_full;
            // A write gets the port only with its data, which may be waiting for another master's write.
            wire writing = may_write && no_write && !writes_full;
            wire sending = !no_write && wvalid[writer];

            assign {arready, rdata, rlast, rvalid, awready, wready, bvalid} = response;
            assign request = {ar[read_turn], reading, rvalid && rready[reader], aw[write_turn], writing,
                              w[writer], sending, bvalid && bready[answered]};

            // No response follows a request within its cycle. The tools would take that for a loop of logic.
            for (m = 0; m < MASTERS; m = m + 1) begin : master
                assign {ar[m], arvalid[m], rready[m], aw[m], awvalid[m], w[m], wvalid[m], bready[m]} =
                    requests[`SOCKET_REQUEST_BITS*m+:`SOCKET_REQUEST_BITS];
                assign responses[`SOCKET_RESPONSE_BITS*m+:`SOCKET_RESPONSE_BITS] = {
                    !reads_full && arready && read_turn == m, rdata, rlast, rvalid && reader == m,
                    writing && awready && write_turn == m, !no_write && wready && writer == m, bvalid && answered == m
                };
            end

            /* verilator lint_off PINCONNECTEMPTY */
            socket_tag_queue #(.WIDTH(BITS)) reads (
                .clk(clk), .resetn(resetn), .push(reading && arready), .tag(read_turn),
                .pop(rvalid && rready[reader] && rlast), .oldest(reader), .empty(), .full(reads_full)
            );
            socket_tag_queue #(.WIDTH(BITS)) writes (
                .clk(clk), .resetn(resetn), .push(writing && awready), .tag(write_turn),
                .pop(sending && wready && w[writer][0]), .oldest(writer), .empty(no_write), .full()
            );
            socket_tag_queue #(.WIDTH(BITS)) answers (
                .clk(clk), .resetn(resetn), .push(writing && awready), .tag(write_turn),
                .pop(bvalid && bready[answered]), .oldest(answered), .empty(), .full(writes_full)
            );
            /* verilator lint_on PINCONNECTEMPTY */

            // A turn moves on when it has been used, or when its master wants nothing and another does.
            always @(posedge clk)
                if (!resetn) begin
                    read_turn  <= 0;
                    write_turn <= 0;
                    may_write  <= 1'b0;
                end else begin
                    may_write <= awvalid[write_turn] && wvalid[write_turn] && !(writing && awready);
                    if (arvalid[read_turn] ? reading && arready : arvalid != 0)
                        read_turn <= read_turn == LAST[BITS-1:0] ? 0 : read_turn + 1'b1;
                    if (awvalid[write_turn] && wvalid[write_turn] ? writing && awready : (awvalid & wvalid) != 0)
                        write_turn <= write_turn == LAST[BITS-1:0] ? 0 : write_turn + 1'b1;
                end
        end
    endgenerate
endmodule
