// Like an FFT, it has no ready, and loses a block of four that comes with a gap. It rounds its halves down.
module reverser (input clock, reset, di_en, input signed [15:0] di_re, di_im, output do_en, output [15:0] do_re, do_im);
    reg [127:0] gathered, leaving;
    reg [  1:0] count;
    reg [  2:0] left;

    assign {do_en, do_im, do_re} = {left != 0, leaving[31:0]};

    always @(posedge clock)
        if (!reset) {gathered, leaving, count, left} <= 0;
        else begin
            gathered <= {gathered[95:0], di_im >>> 1, di_re};
            count    <= di_en ? count + 2'd1 : 2'd0;
            if (di_en && count == 3) {left, leaving} <= {3'd4, gathered[95:0], di_im >>> 1, di_re};
            else if (left != 0) {left, leaving} <= {left - 3'd1, leaving >> 32};
        end
endmodule
