`default_nettype none

// Multiplies modulo 65,537, where 0 stands for 65,536, in three cycles.
module idea_multiplier (
    input  wire        clk,
    input  wire        advance,
    input  wire [15:0] key,
    input  wire [15:0] in,
    output wire [15:0] out
);
    reg [15:0] factor, with_a_zero;
    reg [31:0] product;
    reg        has_a_zero;
    reg [16:0] difference;

    // A DSP answers late, so the borrow is added after the register.
    assign out = difference[15:0] + {15'd0, difference[16]};

    always @(posedge clk)
        if (advance) begin
            factor      <= in;
            product     <= factor * key;
            has_a_zero  <= factor == 0 || key == 0;
            with_a_zero <= 16'd1 - (factor | key);
            difference  <= has_a_zero ? {1'b0, with_a_zero} : {1'b0, product[15:0]} - {1'b0, product[31:16]};
        end
endmodule
