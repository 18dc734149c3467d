// Each has a register at byte 0 that adds what is written to the one at byte 4, so an access that counts twice shows.
module classic (
    input wb_clk_i, wb_rst_i, wb_cyc_i, wb_stb_i, wb_we_i, input [1:0] wb_adr_i, input [3:0] wb_sel_i,
    input [31:0] wb_dat_i, output reg [31:0] wb_dat_o, output reg wb_ack_o
);
    wire takes = wb_cyc_i && wb_stb_i && !wb_ack_o;
    always @(posedge wb_clk_i) begin
        wb_ack_o <= !wb_rst_i && takes;
        if (wb_rst_i) wb_dat_o <= 0;
        else if (takes && wb_we_i && &wb_sel_i) wb_dat_o <= wb_dat_i + (wb_adr_i == 1 ? 0 : wb_dat_o);
    end
endmodule

module pipelined (
    input i_clk, i_reset, i_wb_cyc, i_wb_stb, i_wb_we, input [7:0] i_wb_addr, input [31:0] i_wb_data,
    output reg [31:0] o_wb_data, output reg o_wb_ack, o_wb_stall
);
    reg took;
    always @(posedge i_clk)
        if (i_reset) {o_wb_stall, o_wb_ack, took, o_wb_data} <= 0;
        else begin
            {o_wb_stall, o_wb_ack, took} <= {!o_wb_stall, took && i_wb_cyc, i_wb_stb && !o_wb_stall};
            if (i_wb_stb && !o_wb_stall && i_wb_we) o_wb_data <= i_wb_data + (i_wb_addr[7:2] == 1 ? 0 : o_wb_data);
        end
endmodule

module peripheral (
    input PCLK, PRESETn, PSEL, PENABLE, PWRITE, input [11:0] PADDR, input [31:0] PWDATA,
    output [31:0] PRDATA, output reg PREADY, output PSLVERR
);
    reg [31:0] sum;
    assign {PRDATA, PSLVERR} = {PREADY ? sum : 32'd0, 1'b0};
    always @(posedge PCLK)
        if (!PRESETn) {PREADY, sum} <= 0;
        else begin
            PREADY <= PSEL && PENABLE && !PREADY;
            if (PSEL && PENABLE && PREADY && PWRITE) sum <= PWDATA + (PADDR == 4 ? 0 : sum);
        end
endmodule
