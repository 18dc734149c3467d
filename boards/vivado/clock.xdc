# The overlay sets the processors' first fabric clock to 100 MHz. For another clock, clock.tcl changes both.
create_clock -name fabric -period 10.000 [get_pins {processors/FCLKCLK[0]}]
set_input_jitter fabric 0.300
