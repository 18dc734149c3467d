`default_nettype none
`include "axil.vh"

// The compression function of SHA-384, SHA-512 and its truncations. sha_engine.v describes the registers.
//
// forgets: yes
module sha512_core (
`include "socket_ports.vh"
);
    sha2_engine #(.ID("S512"), .WORD(64)) engine (.clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS, `SOCKET_INPUT_PASS);

    `SOCKET_NO_OUTPUT
endmodule
