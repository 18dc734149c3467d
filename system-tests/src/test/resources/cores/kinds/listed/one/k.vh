localparam [7:0] K = 8'h04;
