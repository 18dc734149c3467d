`default_nettype none

// Gives one of many inputs a cycle later, or zero if it was not enabled. The inputs lie far apart on the chip, so
// each four of them have a register of their own, with one LUT before it and one after.
module staged_select #(
    parameter integer INPUTS     = 8,
    parameter integer WIDTH      = 32,
    parameter integer INDEX_BITS = 5
) (
    input  wire                    clk,
    // While it is low, the output stays.
    input  wire                    advance,
    input  wire                    enable,
    input  wire [  INDEX_BITS-1:0] index,
    input  wire [WIDTH*INPUTS-1:0] in,
    output wire [       WIDTH-1:0] out
);
    localparam integer GROUPS = (INPUTS + 3) / 4;

    function integer place(input integer number);
        place = WIDTH * (number < INPUTS ? number : INPUTS - 1);
    endfunction

    wire [WIDTH-1:0] merged[0:GROUPS]  /* verilator split_var */;

    assign merged[0] = 0;
    assign out       = merged[GROUPS];

    genvar g;
    generate
        for (g = 0; g < GROUPS; g = g + 1) begin : group
            localparam integer NUMBER = g;
            localparam integer A = place(4 * g), B = place(4 * g + 1), C = place(4 * g + 2), D = place(4 * g + 3);

            reg [WIDTH-1:0] chosen;

            assign merged[g+1] = merged[g] | chosen;

            always @(posedge clk)
                if (advance) begin
                    if (!enable || index[INDEX_BITS-1:2] != NUMBER[INDEX_BITS-3:0]) chosen <= 0;
                    else if (index[1]) chosen <= index[0] ? in[D+:WIDTH] : in[C+:WIDTH];
                    else chosen <= index[0] ? in[B+:WIDTH] : in[A+:WIDTH];
                end
        end
    endgenerate
endmodule
