`default_nettype none

// One copy of a loaded table, in distributed RAM. Each lookup has its own.
module table_ram #(
    parameter integer WIDTH        = 32,
    parameter integer ADDRESS_BITS = 8
) (
    input  wire                    clk,
    input  wire                    write,
    input  wire [ADDRESS_BITS-1:0] write_at,
    input  wire [       WIDTH-1:0] write_entry,
    input  wire [ADDRESS_BITS-1:0] index,
    output wire [       WIDTH-1:0] entry
);
    reg [WIDTH-1:0] entries[0:(1<<ADDRESS_BITS)-1];

    assign entry = entries[index];

    always @(posedge clk) if (write) entries[write_at] <= write_entry;
endmodule
