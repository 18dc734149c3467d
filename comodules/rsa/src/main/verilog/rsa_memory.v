`default_nettype none

// Words of 64 bits, read a cycle after their address.
module rsa_memory #(
    parameter integer ADDRESS_BITS = 7
) (
    input  wire                    clk,
    input  wire                    write,
    input  wire [ADDRESS_BITS-1:0] write_at,
    input  wire [            63:0] write_word,
    input  wire [ADDRESS_BITS-1:0] read_at,
    output reg  [            63:0] read_word
);
    reg [63:0] words[0:(1<<ADDRESS_BITS)-1];

    always @(posedge clk) begin
        if (write) words[write_at] <= write_word;
        read_word <= words[read_at];
    end
endmodule
