`default_nettype none
`include "axil.vh"

// AES in ECB, CBC and CTR. It takes a block every two cycles, which is all that the stream brings,
// but for CBC encryption, which needs each result before it can begin the next block.
//
// aes_engine.v describes the registers. MODE is 0 for ECB, 1 for CBC and 2 for CTR, whose key is
// always set up to encrypt and whose counter has all 128 bits.
module aes_modes #(
    parameter [31:0] ID          = "AES ",
    parameter [0:0]  CAN_DECRYPT = 1'b1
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
    input  wire        m_axis_tready,

    // For further registers.
    output wire        write,
    output wire [15:0] write_addr,
    output wire [31:0] write_data,
    input  wire [31:0] read_data
);
    localparam [2:0] CBC = 3'd1;
    localparam [2:0] CTR = 3'd2;

    wire [  2:0] mode;
    wire         decrypt, entering, leaving;
    wire [127:0] chain, block, ring_out, mask_out;

    wire counts     = mode == CTR;
    wire chains_in  = mode == CBC && !decrypt;
    wire chains_out = mode == CBC && decrypt;

    // One carry through 128 bits would be too slow, and blocks are at least two cycles apart.
    reg [3:1] carry_into;
    always @(posedge clk) carry_into <= {&chain[95:0], &chain[63:0], &chain[31:0]};
    wire [127:0] next_counter = {chain[127:96] + {31'd0, carry_into[3]}, chain[95:64] + {31'd0, carry_into[2]},
                                 chain[63:32] + {31'd0, carry_into[1]}, chain[31:0] + 32'd1};

    aes_engine #(.ID(ID), .UNITS(7), .PASSES(2), .CAN_DECRYPT(CAN_DECRYPT)) engine (
        .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, `SOCKET_STREAMS_PASS,
        .write(write), .write_addr(write_addr), .write_data(write_data), .read_data(read_data),
        .mode(mode), .decrypt(decrypt), .chain(chain), .one_at_a_time(chains_in),
        .sets_chain(chains_in ? leaving : entering && (counts || chains_out)),
        .next_chain(chains_in ? ring_out : counts ? next_counter : block),
        .entering(entering), .block(block),
        .ring_in(counts ? chain : chains_in ? block ^ chain : block),
        .mask_in(counts ? block : chains_out ? chain : 128'd0),
        .leaving(leaving), .ring_out(ring_out), .mask_out(mask_out), .answer(ring_out ^ mask_out)
    );
endmodule
