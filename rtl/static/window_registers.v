`default_nettype none
`include "axil.vh"

// What axil_registers is to a core, for a window of the static design. The bus's address reaches the whole chip, so it
// is stored here before it is decoded, and a read takes a cycle more.
// In the offsets that it gives, bit 9 stands for all from 0x200 on, where there are only ID and VERSION.
module window_registers #(
    parameter [31:0] ID      = 32'd0,
    parameter [31:0] VERSION = 32'd0
) (
    input  wire        clk,
    input  wire        resetn,
    `AXIL_SLAVE_PORTS,
    // For one cycle, write_data is to be stored at write_addr.
    output reg         write,
    output reg  [ 9:0] write_addr,
    output wire [31:0] write_data,
    output reg  [ 9:0] read_addr,
    // What stands at read_addr. It is zero where there is no register.
    input  wire [31:0] read_data
);
    localparam [15:0] ADDR_ID      = 16'hFFF8;
    localparam [15:0] ADDR_VERSION = 16'hFFFC;

    reg        bvalid, fetching, rvalid;
    reg        reads_id, reads_version;
    reg [31:0] rdata;

    function [9:0] offset(input [15:0] address);
        offset = {address[15:9] != 0, address[8:0]};
    endfunction

    assign write_data    = s_axi_wdata;
    assign s_axi_awready = write;
    assign s_axi_wready  = write;
    assign s_axi_bresp   = 2'b00;
    assign s_axi_bvalid  = bvalid;
    assign s_axi_arready = !fetching && !rvalid;
    assign s_axi_rdata   = rdata;
    assign s_axi_rresp   = 2'b00;
    assign s_axi_rvalid  = rvalid;

    // Stores an access's address, and a cycle later the word that it reads.
    always @(posedge clk) begin
        if (s_axi_awvalid) write_addr <= offset(s_axi_awaddr);
        if (s_axi_arvalid) begin
            read_addr     <= offset(s_axi_araddr);
            reads_id      <= s_axi_araddr == ADDR_ID;
            reads_version <= s_axi_araddr == ADDR_VERSION;
        end
        if (fetching) rdata <= read_data | {32{reads_id}} & ID | {32{reads_version}} & VERSION;
    end

    // Takes a write's address and data together, and holds each response until the master takes it.
    always @(posedge clk)
        if (!resetn) {write, bvalid, fetching, rvalid} <= 4'd0;
        else begin
            write    <= s_axi_awvalid && s_axi_wvalid && !write && !bvalid;
            bvalid   <= write || bvalid && !s_axi_bready;
            fetching <= s_axi_arvalid && s_axi_arready;
            rvalid   <= fetching || rvalid && !s_axi_rready;
        end
endmodule
