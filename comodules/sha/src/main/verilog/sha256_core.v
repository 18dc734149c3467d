`default_nettype none
`include "axil.vh"

// The compression function of SHA-224 and SHA-256. sha_engine.v describes the registers.
//
// forgets: yes
module sha256_core (
`include "socket_ports.vh"
);
    sha2_engine #(.ID("S256"), .WORD(32)) engine (.clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, `SOCKET_INPUT_PASS);

    `SOCKET_NO_OUTPUT
endmodule
