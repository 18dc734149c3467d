`default_nettype none
`include "axil.vh"

// A sink behind AES: it counts and checksums the ciphertext, which goes no further. The registers below 0x20 are
// the cipher's.
//
// slots: 2
// forgets: yes
module sink_core (
`include "socket_ports.vh"
);
    `include "sink_registers.vh"

    wire        write, arrives;
    wire [15:0] write_addr;
    wire [31:0] write_data;
    wire [63:0] word;
    reg  [31:0] read_data, words;
    reg  [63:0] checksum;
    // More than the cipher can hold.
    reg  [ 7:0] in_cipher;

    `SOCKET_NO_OUTPUT

    aes_modes #(.ID(CORE_ID), .CAN_DECRYPT(1'b0)) cipher (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, `SOCKET_INPUT_PASS,
        /* verilator lint_off PINCONNECTEMPTY */
        .m_axis_tdata(word), .m_axis_tlast(), .m_axis_tvalid(arrives), .m_axis_tready(1'b1),
        /* verilator lint_on PINCONNECTEMPTY */
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_data(read_data)
    );

    always @(posedge clk)
        if (!resetn) in_cipher <= 8'd0;
        else in_cipher <= in_cipher + {7'd0, s_axis_tvalid && s_axis_tready} - {7'd0, arrives};

    always @(posedge clk)
        if (!resetn) {words, checksum} <= 96'd0;
        else if (arrives) begin
            words    <= words + 32'd1;
            checksum <= {checksum[62:0], checksum[63]} + word;
        end else if (write) begin
            if (write_addr == ADDR_WORDS) words <= write_data;
            if (write_addr == ADDR_CHECKSUM) checksum[31:0] <= write_data;
            if (write_addr == ADDR_CHECKSUM + 16'd4) checksum[63:32] <= write_data;
        end

    always @*
        case (s_axi_araddr)
            ADDR_BUSY:             read_data = {31'd0, s_axis_tvalid || in_cipher != 0};
            ADDR_WORDS:            read_data = words;
            ADDR_CHECKSUM:         read_data = checksum[31:0];
            ADDR_CHECKSUM + 16'd4: read_data = checksum[63:32];
            default:               read_data = 32'd0;
        endcase
endmodule
