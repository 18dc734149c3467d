`default_nettype none
`include "axil.vh"

// The arithmetic of SHA-2 with words of 32 or 64 bits, around sha_engine.v.
module sha2_engine #(
    parameter [31:0]  ID   = "S256",
    parameter integer WORD = 32
) (
    input  wire        clk,
    input  wire        resetn,
    `AXIL_SLAVE_PORTS,
    input  wire [63:0] s_axis_tdata,
    input  wire        s_axis_tlast,
    input  wire        s_axis_tvalid,
    output wire        s_axis_tready
);
    localparam WIDE = WORD == 64;

    // Four of the window's words make the next one.
    /* verilator lint_off UNUSEDSIGNAL */
    wire [16*WORD-1:0] window;
    /* verilator lint_on UNUSEDSIGNAL */
    wire [        6:0] word_round;
    wire [   WORD-1:0] constant, addend, a, b, c, d, e, f, g, h;

    // Rotates right by the first amount in SHA-256, and by the second in SHA-512.
    function [WORD-1:0] turn(input [WORD-1:0] v, input integer narrow, input integer wide);
        turn = v >> (WIDE ? wide : narrow) | v << WORD - (WIDE ? wide : narrow);
    endfunction

    wire [WORD-1:0] recent = window[WORD*1+:WORD];
    wire [WORD-1:0] old    = window[WORD*14+:WORD];
    wire [WORD-1:0] sigma0 = turn(old, 7, 1) ^ turn(old, 18, 8) ^ old >> (WIDE ? 7 : 3);
    wire [WORD-1:0] sigma1 = turn(recent, 17, 19) ^ turn(recent, 19, 61) ^ recent >> (WIDE ? 6 : 10);

    wire [WORD-1:0] sum0     = turn(a, 2, 28) ^ turn(a, 13, 34) ^ turn(a, 22, 39);
    wire [WORD-1:0] sum1     = turn(e, 6, 14) ^ turn(e, 11, 18) ^ turn(e, 25, 41);
    wire [WORD-1:0] choice   = e & f | ~e & g;
    wire [WORD-1:0] majority = a & b | a & c | b & c;
    wire [WORD-1:0] next_word, next_a, next_e;

    sha_sum #(.WORD(WORD)) word_sum (
        .a(window[WORD*15+:WORD]), .b(window[WORD*6+:WORD]), .c(sigma0), .d(sigma1), .e({WORD{1'b0}}), .f({WORD{1'b0}}),
        .sum(next_word)
    );
    sha_sum #(.WORD(WORD)) a_sum (.a(h), .b(addend), .c(sum1), .d(choice), .e(sum0), .f(majority), .sum(next_a));
    sha_sum #(.WORD(WORD)) e_sum (.a(h), .b(addend), .c(sum1), .d(choice), .e(d), .f({WORD{1'b0}}), .sum(next_e));

    sha2_constant #(.WORD(WORD)) round_constants (.round(word_round), .constant(constant));

    sha_engine #(.ID(ID), .WORD(WORD), .WORDS(8), .ROUNDS(WIDE ? 80 : 64)) engine (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, `SOCKET_INPUT_PASS,
        .window(window), .next_word(next_word), .word_round(word_round), .constant(constant),
        /* verilator lint_off PINCONNECTEMPTY */
        .round(),
        /* verilator lint_on PINCONNECTEMPTY */
        .addend(addend), .variables({a, b, c, d, e, f, g, h}), .next_variables({next_a, a, b, c, next_e, e, f, g})
    );
endmodule
