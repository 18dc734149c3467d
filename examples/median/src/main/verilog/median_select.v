`default_nettype none

// Finds eight medians of 21 pixels, one bit in each cycle from the top. The median has the bit that most pixels
// have. A pixel with the other bit is then known to be above or below it, and keeps that bit from there on.
module median_select (
    input  wire         clk,
    input  wire         resetn,
    input  wire         advance,
    // As median_window gives it.
    input  wire [479:0] window,
    input  wire         window_valid,
    output wire [ 63:0] pixels,
    output wire         pixels_valid
);
    reg [7:0] valid;

    assign pixels_valid = valid[7];

    always @(posedge clk)
        if (!resetn) valid <= 8'd0;
        else if (advance) valid <= {valid[6:0], window_valid};

    // Bit 8 * twos + ones tells whether ones + 2 * twos is at least 11. With adders it would not reach 100 MHz.
    localparam [63:0] AT_LEAST_ELEVEN = 64'hFFFF_FEF8_E080_0000;

    function [1:0] add(input a, input b, input c);
        add = {a & b | a & c | b & c, a ^ b ^ c};
    endfunction

    function [2:0] count(input [6:0] bits);
        reg [1:0] low, high, ones;
        begin
            low   = add(bits[0], bits[1], bits[2]);
            high  = add(bits[3], bits[4], bits[5]);
            ones  = add(low[0], high[0], bits[6]);
            count = {add(low[1], high[1], ones[1]), ones[0]};
        end
    endfunction

    function majority(input [6:0] a, input [6:0] b, input [6:0] c);
        majority = AT_LEAST_ELEVEN[{count(a & b | a & c | b & c), count(a ^ b ^ c)}];
    endfunction

    genvar s, p;
    generate
        for (s = 0; s < 8; s = s + 1) begin : stage
            // The corners of the first and the last pixel belong to nobody.
            /* verilator lint_off UNUSEDSIGNAL */
            wire [59:0] plane;
            /* verilator lint_on UNUSEDSIGNAL */
            wire [ 7:0] found, aligned;

            // A stage's bits are chosen in the cycle before it, as a delay line answers late.
            if (s <= 1) begin : at_once
                assign plane = window[60*(7-s)+:60];
            end else begin : later
                delay_line #(.WIDTH(60), .CYCLES(s - 1)) bits (
                    .clk(clk), .advance(advance), .in(window[60*(7-s)+:60]), .out(plane)
                );
            end

            delay_line #(.WIDTH(8), .CYCLES(8 - s)) results (.clk(clk), .advance(advance), .in(found), .out(aligned));

            for (p = 0; p < 8; p = p + 1) begin : pixel
                wire [20:0] own = {plane[49+p+:3], plane[36+p+:5], plane[24+p+:5], plane[12+p+:5], plane[1+p+:3]};
                wire [20:0] known_before, bits;
                /* verilator lint_off UNUSEDSIGNAL */
                wire [20:0] known = known_before | bits ^ {21{found[p]}};
                /* verilator lint_on UNUSEDSIGNAL */

                if (s == 0) begin : first
                    assign {known_before, bits} = {21'd0, own};
                end else begin : further
                    wire [20:0] keeps = stage[s-1].pixel[p].known;
                    reg  [41:0] held;

                    assign {known_before, bits} = held;

                    always @(posedge clk) if (advance) held <= {keeps, keeps & stage[s-1].pixel[p].bits | ~keeps & own};
                end

                assign found[p]        = majority(bits[6:0], bits[13:7], bits[20:14]);
                assign pixels[8*p+7-s] = aligned[p];
            end
        end
    endgenerate
endmodule
