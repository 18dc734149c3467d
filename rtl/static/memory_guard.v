`default_nettype none

// Lets a core reach the buffers of its present call, and nothing else. The core sees buffer n, from 1 to 15, at
// n << 28. Any other access is a fault, which cuts the core off until it has been reset. What it passes on to
// memory are bursts as a DMA's, which end whatever the core does.
//
// Its registers, in the window of socket_control:
//   0x0C  reads 15, the number of buffers       0x10  bit n lets the core read buffer n, and bit 16 + n write it
//   0x14  bit 0 idle; bits 3:1 the fault        0x18  the core's address at the fault
//   0x80 + 8n  buffer n's place in memory, a multiple of 128, and after that its bytes
module memory_guard (
    input  wire        clk,
    input  wire        resetn,
    input  wire        isolate,
    input  wire        hold_reset,
    // It is cut off, and its last burst has ended.
    output wire        isolated,
    output wire        faulted,

    input  wire        write,
    input  wire [ 9:0] write_addr,
    input  wire [31:0] write_data,
    input  wire [ 9:0] read_addr,
    output reg  [31:0] read_data,

    input  wire [31:0] core_araddr,
    input  wire [ 7:0] core_arlen,
    input  wire [ 2:0] core_arsize,
    input  wire [ 1:0] core_arburst,
    input  wire        core_arvalid,
    output wire        core_arready,
    output wire [63:0] core_rdata,
    output wire        core_rlast,
    output wire        core_rvalid,
    input  wire        core_rready,
    input  wire [31:0] core_awaddr,
    input  wire [ 7:0] core_awlen,
    input  wire [ 2:0] core_awsize,
    input  wire [ 1:0] core_awburst,
    input  wire        core_awvalid,
    output wire        core_awready,
    input  wire [63:0] core_wdata,
    input  wire [ 7:0] core_wstrb,
    input  wire        core_wlast,
    input  wire        core_wvalid,
    output wire        core_wready,
    output wire        core_bvalid,
    input  wire        core_bready,

    output wire [31:0] araddr,
    output wire [ 3:0] arlen,
    output wire        arvalid,
    input  wire        arready,
    input  wire [63:0] rdata,
    input  wire        rerror,
    input  wire        rvalid,
    output wire [31:0] awaddr,
    output wire [ 3:0] awlen,
    output wire        awvalid,
    input  wire        awready,
    output wire [63:0] wdata,
    output wire [ 7:0] wstrb,
    output wire        wlast,
    input  wire        wtake,
    input  wire        berror,
    input  wire        bvalid
);
    localparam [ 9:0] ADDR_BUFFERS = 10'h0C, ADDR_ACCESS = 10'h10, ADDR_STATE = 10'h14, ADDR_WHERE = 10'h18;
    localparam [ 2:0] NONE = 3'd0, STRAY_READ = 3'd1, STRAY_WRITE = 3'd2, ILLEGAL_READ = 3'd3, ILLEGAL_WRITE = 3'd4;
    localparam [ 2:0] MEMORY_ERROR = 3'd5;

    reg  [31:7] bases[0:15];
    reg  [27:0] sizes[0:15];
    reg  [15:0] readable, writable;
    reg  [ 2:0] fault;
    reg  [31:0] fault_address;
    reg         idle;
    reg         connected;
    // Low once both halves are cut off and quiet, which empties them.
    reg         running;

    wire [31:0] read_at, write_at;
    wire [ 3:0] written;
    wire        reads_quiet, reads_idle, read_strayed, read_illegal;
    wire        writes_quiet, writes_idle, write_strayed, write_illegal;
    wire        quiet = reads_quiet && writes_quiet;

    assign isolated = !running;
    assign faulted  = fault != NONE;

    always @*
        case (read_addr)
            ADDR_BUFFERS: read_data = 32'd15;
            ADDR_STATE:   read_data = {28'd0, fault, idle};
            ADDR_WHERE:   read_data = fault_address;
            default:      read_data = 32'd0;
        endcase

    always @(posedge clk) idle <= reads_idle && writes_idle;

    // The table of buffers.
    always @(posedge clk)
        if (write && write_addr[9:7] == 3'd1) begin
            if (write_addr[2]) sizes[write_addr[6:3]] <= write_data[27:0];
            else bases[write_addr[6:3]] <= write_data[31:7];
        end

    // What is open, and the first fault. Resetting the core closes all and forgets that.
    always @(posedge clk)
        if (!resetn || hold_reset) begin
            {writable, readable} <= 32'd0;
            fault                <= NONE;
            fault_address        <= 32'd0;
        end else begin
            if (write && write_addr == ADDR_ACCESS) {writable, readable} <= write_data & 32'hFFFE_FFFE;
            if (connected && !faulted) begin
                if (read_strayed || read_illegal) begin
                    fault         <= read_strayed ? STRAY_READ : ILLEGAL_READ;
                    fault_address <= read_at;
                end else if (write_strayed || write_illegal) begin
                    fault         <= write_strayed ? STRAY_WRITE : ILLEGAL_WRITE;
                    fault_address <= write_at;
                end else if (rvalid && rerror || bvalid && berror) fault <= MEMORY_ERROR;
            end
        end

    // Once cut off, it connects again only by way of being emptied.
    always @(posedge clk)
        if (!resetn) begin
            connected <= 1'b0;
            running   <= 1'b0;
        end else if (!running) begin
            connected <= !(isolate || hold_reset || faulted);
            running   <= !(isolate || hold_reset || faulted);
        end else if (!connected) running <= !quiet;
        else connected <= !(isolate || hold_reset || faulted);

    guarded_reader reader (
        .clk(clk), .resetn(resetn && running), .connected(connected), .quiet(reads_quiet), .idle(reads_idle),
        .strayed(read_strayed), .illegal(read_illegal), .address(read_at),
        .allowed(readable[read_at[31:28]]), .base(bases[read_at[31:28]]), .bytes(sizes[read_at[31:28]]),
        .core_araddr(core_araddr), .core_arlen(core_arlen), .core_arsize(core_arsize), .core_arburst(core_arburst),
        .core_arvalid(core_arvalid), .core_arready(core_arready),
        .core_rdata(core_rdata), .core_rlast(core_rlast), .core_rvalid(core_rvalid), .core_rready(core_rready),
        .araddr(araddr), .arlen(arlen), .arvalid(arvalid), .arready(arready), .rdata(rdata), .rvalid(rvalid)
    );

    guarded_writer writer (
        .clk(clk), .resetn(resetn && running), .connected(connected), .quiet(writes_quiet), .idle(writes_idle),
        .strayed(write_strayed), .illegal(write_illegal), .fault_address(write_at),
        .number(written), .allowed(writable[written]), .base(bases[written]), .bytes(sizes[written]),
        .core_awaddr(core_awaddr), .core_awlen(core_awlen), .core_awsize(core_awsize), .core_awburst(core_awburst),
        .core_awvalid(core_awvalid), .core_awready(core_awready),
        .core_wdata(core_wdata), .core_wstrb(core_wstrb), .core_wlast(core_wlast),
        .core_wvalid(core_wvalid), .core_wready(core_wready), .core_bvalid(core_bvalid), .core_bready(core_bready),
        .awaddr(awaddr), .awlen(awlen), .awvalid(awvalid), .awready(awready),
        .wdata(wdata), .wstrb(wstrb), .wlast(wlast), .wtake(wtake), .bvalid(bvalid)
    );
endmodule
