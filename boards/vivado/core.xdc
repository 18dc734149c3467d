# For synthesizing a core on its own.
create_clock -name fabric -period 10.000 [get_ports clk]
