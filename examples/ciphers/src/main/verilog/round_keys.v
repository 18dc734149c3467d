`default_nettype none

// WORDS registers from address FIRST on, of WIDTH bits each. They cannot be read, and reset clears them.
module round_keys #(
    parameter [15:0]  FIRST = 16'd0,
    parameter integer WORDS = 1,
    parameter integer WIDTH = 32
) (
    input  wire                   clk,
    input  wire                   resetn,
    input  wire                   write,
    input  wire [           15:0] write_addr,
    input  wire [      WIDTH-1:0] write_data,
    output reg  [WORDS*WIDTH-1:0] keys
);
    integer word;
    always @(posedge clk)
        if (!resetn) keys <= 0;
        else if (write)
            for (word = 0; word < WORDS; word = word + 1)
                if (write_addr == FIRST + {word[13:0], 2'd0}) keys[WIDTH*word+:WIDTH] <= write_data;
endmodule
