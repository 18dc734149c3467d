`default_nettype none
`include "axil.vh"

// The compression function of MD5: 8 cycles to take a block, 2 for each of 64 steps, and 2 to add it to
// the hash. It answers with no packet. Md5Hardware.java has the addresses.
//
// forgets: yes
module md5_core (
`include "socket_ports.vh"
);
    `include "md5_registers.vh"

    wire        write;
    wire [15:0] write_addr;
    wire [31:0] write_data, constant;
    reg  [63:0] block[0:7];
    reg  [ 2:0] beat;
    reg  [31:0] hash[0:WORDS_HASH-1];
    reg  [31:0] a, b, c, d;
    // A step fetches its word while the one before ends, then mixes, and then ends. Its two sums
    // and its turn would not fit into one cycle.
    reg  [ 5:0] due;
    reg  [ 3:0] kind, pick;
    reg         fetching, mixing, stepping, ending, in_packet;
    reg  [31:0] addend, sum;
    reg  [ 4:0] turn;
    reg  [ 3:0] wipe_at = 4'd0;

    wire [ 3:0] i    = due[3:0];
    wire [31:0] f    = kind[3] ? (kind[2] ? c ^ (b | ~d) : b ^ c ^ d) : (kind[2] ? d & b | ~d & c : b & c | ~b & d);
    wire        busy = in_packet || !s_axis_tready;

    // By the step's round, and its place among four.
    localparam [79:0] TURNS = {5'd21, 5'd15, 5'd10, 5'd6, 5'd23, 5'd16, 5'd11, 5'd4,
                               5'd20, 5'd14, 5'd9, 5'd5, 5'd22, 5'd17, 5'd12, 5'd7};

    wire [31:0] turned = sum << turn | sum >> 6'd32 - {1'b0, turn};

    assign s_axis_tready = !fetching && !mixing && !stepping && !ending;

    md5_constant sines (.step(due), .constant(constant));

    axil_registers #(.ID(CORE_ID), .VERSION(CORE_VERSION)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data),
        .read_data(s_axi_araddr == ADDR_STATUS ? {31'd0, busy} : hash[s_axi_araddr[3:2]])
    );

    wire taking = s_axis_tvalid && s_axis_tready;

    // The block is in RAM, which has no reset, so it is overwritten during one.
    wire wiping = !resetn && !wipe_at[3];
    always @(posedge clk)
        if (resetn) wipe_at <= 4'd0;
        else if (wiping) wipe_at <= wipe_at + 1'b1;

    always @(posedge clk) begin
        if (taking || wiping) block[wiping ? wipe_at[2:0] : beat] <= wiping ? 64'd0 : s_axis_tdata;
        sum  <= addend + f;
        turn <= TURNS[5*kind+:5];
        pick <= due[5] ? (due[4] ? 4'd7 * i : 4'd3 * i + 4'd5) : (due[4] ? 4'd5 * i + 4'd1 : i);
        kind <= {due[5:4], due[1:0]};
        // The next step's a is this one's d, so it can be added a cycle early.
        addend <= (stepping ? d : a) + constant + block[pick[3:1]][{pick[0], 5'd0}+:32];
    end

    always @(posedge clk)
        if (!resetn) {beat, due, fetching, mixing, stepping, ending, in_packet} <= 0;
        else begin
            if (taking) {beat, in_packet} <= {beat + 1'b1, !s_axis_tlast};
            if (fetching) due <= due + 1'b1;
            fetching <= mixing ? due != 0 : taking && beat == 7;
            mixing   <= fetching;
            stepping <= mixing;
            ending   <= stepping && !fetching;
        end

    always @(posedge clk)
        if (stepping) {a, b, c, d} <= {d, b + turned, b, c};
        else if (s_axis_tready) {a, b, c, d} <= {hash[0], hash[1], hash[2], hash[3]};

    always @(posedge clk)
        if (!resetn) {hash[0], hash[1], hash[2], hash[3]} <= 0;
        else if (ending) {hash[0], hash[1], hash[2], hash[3]} <= {hash[0] + a, hash[1] + b, hash[2] + c, hash[3] + d};
        else if (write && write_addr[15:4] == ADDR_HASH[15:4] && write_addr[1:0] == 0)
            hash[write_addr[3:2]] <= write_data;

    `SOCKET_NO_OUTPUT
endmodule
