module hash #(parameter FACTOR = 1) (input [31:0] sum_in, data, output [31:0] sum_out);
    assign sum_out = sum_in * FACTOR + data;
endmodule

module delayed (input clk, input [7:0] a, b, c, key, output reg [7:0] y);
    reg [7:0] sum;
    always @(posedge clk) {y, sum} <= {sum ^ key, a + b + c};
endmodule

module summer (input clk, rst, input [7:0] data_in, input data_in_valid, output reg [31:0] sum);
    always @(posedge clk) if (rst) sum <= 7; else if (data_in_valid) sum <= 3 * sum + data_in;
endmodule

// Like a hash, it has a pulse to set it up, one for a block, and one for the last block.
module blocks (input clk, rst, init, update, finish, input [127:0] block, output reg [63:0] digest, output reg ready);
    reg is_last;
    always @(posedge clk)
        if (rst) {digest, is_last, ready} <= 1;
        else if (init) digest <= 7;
        else if (update || finish) {is_last, ready} <= {finish, 1'b0};
        else if (!ready) {digest, ready} <= {digest * 64'd3 + block[127:64] ^ {64{is_last}}, 1'b1};
endmodule

// Takes from one to four cycles.
module counter (input clk, rst, start, input [31:0] x, output reg [31:0] y, output reg done);
    reg [2:0] left;
    always @(posedge clk)
        if (rst) {left, y, done} <= 0;
        else if (start) {left, y, done} <= {3'd1 + x[1:0], x, 1'b0};
        else if (left != 0) {left, y, done} <= {left - 3'd1, y + 32'd1, left == 1};
endmodule

// As HLS writes a pipeline whose output array is split.
module layer (
    input ap_clk, ap_rst, ap_start, input [63:0] x_V, output ap_ready, ap_idle, output reg ap_done,
    output [15:0] y_0_V, output y_0_V_ap_vld, output reg [15:0] y_1_V, output y_1_V_ap_vld
);
    assign ap_ready = ap_start && !ap_done;
    assign {ap_idle, y_0_V, y_0_V_ap_vld, y_1_V_ap_vld} = {!ap_start, x_V[15:0] + x_V[31:16], ap_ready, ap_done};
    always @(posedge ap_clk) {ap_done, y_1_V} <= ap_rst ? 17'd0 : {ap_ready, x_V[63:48]};
endmodule

// A filter that moves only with its enable. It adds up the last two inputs, and flags the first such sum.
module stepped (input clk, rst, ce, input [11:0] x, output reg signed [11:0] y, output sync);
    reg [35:0] line;
    reg [3:0]  moved;
    assign sync = moved == 4'b0111;
    always @(posedge clk)
        if (rst) {line, y, moved} <= 0;
        else if (ce) {line, y, moved} <= {line[23:0], x, line[23:12] + line[35:24], moved[2:0], 1'b1};
endmodule
