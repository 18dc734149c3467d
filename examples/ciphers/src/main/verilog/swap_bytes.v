`default_nettype none

// Between a beat of the stream and a big-endian block.
module swap_bytes (
    input  wire [63:0] in,
    output wire [63:0] out
);
    assign out = {in[7:0], in[15:8], in[23:16], in[31:24], in[39:32], in[47:40], in[55:48], in[63:56]};
endmodule
