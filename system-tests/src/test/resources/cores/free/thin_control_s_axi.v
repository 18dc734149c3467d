module thin_control_s_axi (
    input ACLK, ARESET, write, input [5:0] address, input [7:0] data, output reg wrote, output reg [7:0] k_0, k_1
);
//------------------------Address Info-------------------
// 0x10 : Data signal of k_0
//        bit 7~0 - k_0[7:0] (Read/Write)
// 0x18 : Data signal of k_1
//        bit 7~0 - k_1[7:0] (Read/Write)
    always @(posedge ACLK)
        if (ARESET) {wrote, k_0, k_1} <= 0;
        else {wrote, k_0, k_1} <= {write, write && address == 'h10 ? data : k_0, write && address == 'h18 ? data : k_1};
endmodule
