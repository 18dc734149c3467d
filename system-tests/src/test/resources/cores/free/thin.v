// Like a free-running core from HLS, it reads its registers once, after the reset that also clears them. It answers
// every second element, with the two parts of an array flipped into it.
module thin (
    input ap_clk, ap_rst_n,
    input [5:0] s_axi_control_AWADDR, input [31:0] s_axi_control_WDATA, input s_axi_control_AWVALID,
    input s_axi_control_WVALID, output s_axi_control_AWREADY, s_axi_control_WREADY, s_axi_control_BVALID,
    input [31:0] src_TDATA, input src_TVALID, output src_TREADY,
    output [31:0] dst_TDATA, output dst_TVALID, input dst_TREADY
);
    wire [7:0] k_0, k_1;
    reg  [7:0] first, second;
    reg        has_read, is_odd;

    thin_control_s_axi registers (
        .ACLK(ap_clk), .ARESET(!ap_rst_n), .write(s_axi_control_AWVALID && s_axi_control_WVALID),
        .address(s_axi_control_AWADDR), .data(s_axi_control_WDATA[7:0]), .wrote(s_axi_control_BVALID),
        .k_0(k_0), .k_1(k_1)
    );

    assign {s_axi_control_AWREADY, s_axi_control_WREADY} = 2'b11;
    assign {src_TREADY, dst_TVALID} = {has_read && dst_TREADY, has_read && src_TVALID && is_odd};
    assign dst_TDATA = src_TDATA ^ {second, first};

    always @(posedge ap_clk)
        if (!ap_rst_n) {first, second, has_read, is_odd} <= 0;
        else if (!has_read) {first, second, has_read} <= {k_0, k_1, 1'b1};
        else if (src_TVALID && src_TREADY) is_odd <= !is_odd;
endmodule
