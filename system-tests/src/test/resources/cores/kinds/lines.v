// Like a free-running core from HLS, it reads its argument once, after its reset. It waits for a frame to start, and
// adds the width and the line's number to each pixel.
module lines (
    input ap_clk, ap_rst_n, input [15:0] cols,
    input [31:0] src_TDATA, input src_TVALID, src_TUSER, src_TLAST, output src_TREADY,
    output [31:0] dst_TDATA, output dst_TVALID, dst_TUSER, dst_TLAST, input dst_TREADY
);
    reg [31:0] offset;
    reg        has_read, has_started;

    assign src_TREADY = has_read && dst_TREADY;
    assign dst_TVALID = has_read && src_TVALID && (has_started || src_TUSER);
    assign {dst_TDATA, dst_TUSER, dst_TLAST} = {src_TDATA + offset, src_TUSER, src_TLAST};

    always @(posedge ap_clk)
        if (!ap_rst_n) {offset, has_read, has_started} <= 0;
        else if (!has_read) {offset, has_read} <= {16'd0, cols, 1'b1};
        else if (dst_TVALID && dst_TREADY) {offset, has_started} <= {offset + src_TLAST, 1'b1};
endmodule
