// The ports of a compiled kernel. kernel_shell drives them.
input  wire        clk,
input  wire        resetn,
input  wire        write,
input  wire [15:0] write_addr,
input  wire [31:0] write_data,
input  wire [15:0] read_addr,
output wire [31:0] read_data,
// Ends every loop whose rounds the data decides.
input  wire        out_of_time,
input  wire [63:0] s_data,
input  wire        s_last,
input  wire        s_valid,
output wire        s_ready,
output wire [63:0] m_data,
output wire        m_last,
output wire        m_valid,
input  wire        m_ready,
// High for a cycle when a packet's last item has gone through.
output wire        ends,
// High while it has an item for which Java would throw.
output wire        gives_up
