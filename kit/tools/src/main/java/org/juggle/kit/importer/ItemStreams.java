package org.juggle.kit.importer;

/**
 * Carries items between the socket's streams and a wrapper's wires {@code next_*} and {@code out_*}. Those of whole
 * beats go through the resizer of compiled cores. Narrower ones may end within a beat, which that does not allow.
 */
record ItemStreams(WrapperText wiring) {
    void connectInput(int bits) {
        boolean isNarrow = bits < Long.SIZE;
        wiring.instance(
                isNarrow ? "socket_stream_in #(.WIDTH(" + bits + "))" : "stream_resizer #(.TO(" + bits + "))",
                "items_in",
                ".s_data(s_axis_tdata), .s_last(s_axis_tlast), .s_valid(s_axis_tvalid), .s_ready(s_axis_tready)",
                isNarrow
                        ? ".s_keep(s_axis_tkeep), .keep(), .data(next_data),\n"
                                + ".last(next_last), .valid(next_valid), .ready(next_ready)"
                        : ".m_data(next_data), .m_last(next_last), .m_valid(next_valid), .m_ready(next_ready)");
    }

    /** The packet ends after as many bytes as the signal {@code bytes} says. */
    void connectOutput(int bits, String bytes) {
        int beatBits = Math.min(bits, Long.SIZE);
        wiring.declare("wire", beatBits, "beat_data");
        wiring.declare("wire", 1, "beat_valid", "beat_ready");
        wiring.instance(
                "stream_resizer #(.FROM(" + bits + "), .TO(" + beatBits + "))",
                "cutting",
                ".s_data(out_data), .s_last(1'b0), .s_valid(out_valid), .s_ready(out_ready)",
                ".m_data(beat_data), .m_last(), .m_valid(beat_valid), .m_ready(beat_ready)");
        wiring.instance(
                "socket_stream_out #(.WIDTH(" + beatBits + "))",
                "items_out",
                ".packet_bytes(" + bytes + ")",
                ".data(beat_data), .keep({" + beatBits / Byte.SIZE + "{1'b1}}), .last(1'b0)",
                ".valid(beat_valid), .ready(beat_ready)",
                ".m_data(m_axis_tdata), .m_keep(m_axis_tkeep), .m_last(m_axis_tlast)",
                ".m_valid(m_axis_tvalid), .m_ready(m_axis_tready)");
    }
}
