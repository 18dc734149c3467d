`default_nettype none
`include "axil.vh"

// DES (PASSES = 1) or Triple-DES (3) behind the socket. ECB and CBC decryption take a block every
// cycle; CBC encryption needs each result before it can begin the next block.
//
//   0x00        MODE   bit 0 decrypt, bit 1 CBC. Writing it expands the key; the stream waits for that.
//   0x08, 0x0C  CHAIN  the IV, and after a packet the value that the next one chains from
//   0x10 on     KEY    two words a key. They read as zero.
//
// CHAIN and KEY are big-endian, first word first. Write registers only between packets.
module des_engine #(
    parameter integer PASSES = 3,
    parameter [31:0]  ID     = "TDES"
) (
    input  wire        clk,
    input  wire        resetn,
    `AXIL_SLAVE_PORTS,
    input  wire [63:0] s_axis_tdata,
    input  wire        s_axis_tlast,
    input  wire        s_axis_tvalid,
    output wire        s_axis_tready,
    output wire [63:0] m_axis_tdata,
    output wire        m_axis_tlast,
    output wire        m_axis_tvalid,
    input  wire        m_axis_tready
);
    localparam [15:0] ADDR_MODE       = 16'h00;
    localparam [15:0] ADDR_CHAIN_HIGH = 16'h08;
    localparam [15:0] ADDR_CHAIN_LOW  = 16'h0C;
    localparam [15:0] ADDR_KEY        = 16'h10;

    wire                 write;
    wire [         15:0] write_addr;
    wire [         31:0] write_data;
    reg  [         31:0] read_data;

    reg                  decrypt;
    reg                  cbc;
    reg  [         63:0] chain;
    reg  [64*PASSES-1:0] keys;

    wire                 expanding;
    wire                 subkey_follows;
    wire [         47:0] subkey;
    wire                 empty;
    wire [         63:0] result;
    wire [         63:0] previous_ciphertext;

    function [63:0] swap_bytes(input [63:0] v);
        swap_bytes = {v[7:0], v[15:8], v[23:16], v[31:24], v[39:32], v[47:40], v[55:48], v[63:56]};
    endfunction

    wire        chains_in  = cbc && !decrypt;
    wire        chains_out = cbc && decrypt;
    wire        advance    = !m_axis_tvalid || m_axis_tready;
    wire        entering   = s_axis_tvalid && s_axis_tready;
    wire        leaving    = m_axis_tvalid && m_axis_tready;
    wire [63:0] block      = swap_bytes(s_axis_tdata);

    assign s_axis_tready = advance && !expanding && (empty || !chains_in);
    assign m_axis_tdata  = swap_bytes(chains_out ? result ^ previous_ciphertext : result);

    axil_registers #(.ID(ID), .VERSION(1)) registers (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_data(read_data)
    );

    des_key_schedule #(.PASSES(PASSES)) key_schedule (
        .clk(clk), .resetn(resetn), .start(write && write_addr == ADDR_MODE), .decrypt(decrypt), .keys(keys),
        .busy(expanding), .subkey_follows(subkey_follows), .subkey(subkey)
    );

    des_pipeline #(.PASSES(PASSES)) pipeline (
        .clk(clk), .resetn(resetn), .subkey_follows(subkey_follows), .subkey(subkey), .advance(advance),
        .in_block(chains_in ? block ^ chain : block), .in_last(s_axis_tlast), .in_valid(entering),
        .out_block(result), .out_last(m_axis_tlast), .out_valid(m_axis_tvalid), .empty(empty)
    );

    // Deeper than the pipeline, so it is never full.
    fifo #(.WIDTH(64), .DEPTH_BITS(5), .WIPES(1'b1)) ciphertexts (
        .clk(clk), .resetn(resetn), .push(entering && chains_out), .push_data(chain),
        .pop(leaving && chains_out), .head(previous_ciphertext),
        /* verilator lint_off PINCONNECTEMPTY */
        .count()
        /* verilator lint_on PINCONNECTEMPTY */
    );

    always @*
        case (s_axi_araddr)
            ADDR_MODE:       read_data = {30'd0, cbc, decrypt};
            ADDR_CHAIN_HIGH: read_data = chain[63:32];
            ADDR_CHAIN_LOW:  read_data = chain[31:0];
            default:         read_data = 32'd0;
        endcase

    integer word;
    always @(posedge clk)
        if (!resetn) begin
            decrypt <= 1'b0;
            cbc     <= 1'b0;
            chain   <= 64'd0;
            keys    <= 0;
        end else if (write) begin
            if (write_addr == ADDR_MODE) {cbc, decrypt} <= write_data[1:0];
            if (write_addr == ADDR_CHAIN_HIGH) chain[63:32] <= write_data;
            if (write_addr == ADDR_CHAIN_LOW) chain[31:0] <= write_data;
            for (word = 0; word < 2 * PASSES; word = word + 1)
                if (write_addr == ADDR_KEY + {word[13:0], 2'd0}) keys[32*(word^1)+:32] <= write_data;
        end else if (entering && chains_out) chain <= block;
        else if (leaving && chains_in) chain <= result;
endmodule
