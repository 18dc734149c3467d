module lookup (
    input clk, input [7:0] s_tdata, input s_tvalid, s_tlast, m_tready,
    output [7:0] m_tdata, output m_tvalid, m_tlast, s_tready
);
    `include "k.vh"
    reg [7:0] entries[0:1];
    reg [7:0] simulated = 0;
    `ifdef WITH_TABLE
    initial $readmemh("D:\\work\\data\\entries.mem", entries);
    `endif
    // synthesis translate_off
    initial simulated = 8'h80;
    // synthesis translate_on
    mask masking (.x(s_tdata ^ entries[s_tdata[0]] ^ simulated ^ K ^ 8'd`KEY), .y(m_tdata));
    assign {m_tvalid, m_tlast, s_tready} = {s_tvalid, s_tlast, m_tready};
endmodule
