`default_nettype none
`include "axil.vh"

// The compression function of SHA-1. sha_engine.v describes the registers.
//
// forgets: yes
module sha1_core (
`include "socket_ports.vh"
);
    // Four of the window's words make the next one.
    /* verilator lint_off UNUSEDSIGNAL */
    wire [511:0] window;
    /* verilator lint_on UNUSEDSIGNAL */
    wire [  6:0] word_round, round;
    wire [ 31:0] addend, a, b, c, d, e;

    wire [31:0] mixed    = window[32*2+:32] ^ window[32*7+:32] ^ window[32*13+:32] ^ window[32*15+:32];
    wire [31:0] constant = word_round < 20 ? 32'h5A827999
                         : word_round < 40 ? 32'h6ED9EBA1
                         : word_round < 60 ? 32'h8F1BBCDC
                         :                   32'hCA62C1D6;
    wire [31:0] f = round < 20                ? b & c | ~b & d
                  : round >= 40 && round < 60 ? b & c | b & d | c & d
                  :                             b ^ c ^ d;

    sha_engine #(.ID("SHA1"), .WORD(32), .WORDS(5), .ROUNDS(80)) engine (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, `SOCKET_INPUT_PASS,
        .window(window), .next_word({mixed[30:0], mixed[31]}), .word_round(word_round), .constant(constant),
        .round(round), .addend(addend), .variables({a, b, c, d, e}),
        .next_variables({{a[26:0], a[31:27]} + e + addend + f, a, {b[1:0], b[31:2]}, c, d})
    );

    `SOCKET_NO_OUTPUT
endmodule
