/** Reads the Verilog, SystemVerilog and VHDL that people write, by way of Verilator and GHDL. */
@NullMarked
package org.juggle.flow.hdl;

import org.jspecify.annotations.NullMarked;
