`default_nettype none

// Tells a cycle later whether an access lay outside its buffer. Looking the buffer up and comparing take most of a
// cycle, so the comparisons are stored apart, and nothing else depends on them before that.
module bounds_check (
    input  wire        clk,
    input  wire        resetn,
    input  wire        check,
    input  wire        allowed,
    // Lines of 128 bytes, from the buffer's beginning: that of the access, and that in which the buffer ends.
    input  wire [27:7] line,
    input  wire [27:7] end_line,
    // Whether the access would end in time, if the two were the same.
    input  wire        fits_end_line,
    // Of the last check.
    output wire        strayed
);
    reg was_allowed, was_before, was_at_end, did_fit;

    assign strayed = !(was_allowed && (was_before || was_at_end && did_fit));

    always @(posedge clk)
        if (!resetn) {was_allowed, was_before, was_at_end, did_fit} <= 4'b1100;
        else if (check) begin
            was_allowed <= allowed;
            was_before  <= line < end_line;
            was_at_end  <= line == end_line;
            did_fit     <= fits_end_line;
        end
endmodule
