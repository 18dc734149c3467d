package org.juggle.compiler.verilog;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The top module of a compiled core: its kernels, behind the shell that lets one at a time have the socket. */
@SuppressWarnings("InlineFormatString") // the templates read better as wholes
public final class CoreModule {
    private static final String TOP = """
            `default_nettype none
            `include "axil.vh"

            // Compiled from %s. Change that class, not this file.
            //
            // slots: %d
            module %s_core (
            `include "socket_ports.vh"
            );
                localparam integer KERNELS = %d;

                wire [KERNELS-1:0] write, s_valid, s_ready, m_last, m_valid, ends, gives_up;
                wire [64*KERNELS-1:0] m_data;
                wire [32*KERNELS-1:0] read_data;
                wire [15:0] write_addr;
                wire [31:0] write_data;
                wire out_of_time;

                kernel_shell #(.ID("%s"), .VERSION(%d), .KERNELS(KERNELS), .IS_TIMED(1'b%d)) shell (
                    .clk(clk), .resetn(resetn), `AXIL_SLAVE_PASS,
                    .s_axis_tlast(s_axis_tlast), .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready),
                    .m_axis_tdata(m_axis_tdata), .m_axis_tlast(m_axis_tlast), .m_axis_tvalid(m_axis_tvalid),
                    .write(write), .write_addr(write_addr), .write_data(write_data), .read_data(read_data),
                    .s_valid(s_valid), .s_ready(s_ready), .m_data(m_data), .m_last(m_last), .m_valid(m_valid),
                    .ends(ends), .gives_up(gives_up), .out_of_time(out_of_time)
                );
            %s
                assign m_axis_tkeep = 8'hFF;
                assign irq          = 1'b0;
            endmodule
            """;
    private static final String KERNEL = """

                %s kernel%d (
                    .clk(clk), .resetn(resetn), .write(write[%2$d]), .write_addr(write_addr), .write_data(write_data),
                    .read_addr(s_axi_araddr), .read_data(read_data[32*%2$d+:32]), .out_of_time(out_of_time),
                    .s_data(s_axis_tdata), .s_last(s_axis_tlast), .s_valid(s_valid[%2$d]), .s_ready(s_ready[%2$d]),
                    .m_data(m_data[64*%2$d+:64]), .m_last(m_last[%2$d]), .m_valid(m_valid[%2$d]),
                    .m_ready(m_axis_tready), .ends(ends[%2$d]), .gives_up(gives_up[%2$d])
                );
            """;

    /** What every compiled core answers in its ID register. */
    public static final String ID = "JAVA";

    private CoreModule() {}

    /** Tells a core from one that was compiled from other code, so that no driver takes a stale bitstream. */
    public static int versionOf(List<KernelModule> kernels) {
        return kernels.stream().map(KernelModule::modules).toList().hashCode() & Integer.MAX_VALUE;
    }

    /** The text of each module, by name. */
    public static Map<String, String> of(
            String name, String className, List<KernelModule> kernels, boolean isTimed, int slots) {
        Map<String, String> modules = new LinkedHashMap<>();
        StringBuilder instances = new StringBuilder();
        for (int at = 0; at < kernels.size(); at++) {
            modules.putAll(kernels.get(at).modules());
            instances.append(String.format(Locale.ROOT, KERNEL, kernels.get(at).name(), at));
        }
        modules.put(
                name + "_core",
                String.format(
                        Locale.ROOT,
                        TOP,
                        Netlist.plain(className),
                        slots,
                        name,
                        kernels.size(),
                        ID,
                        versionOf(kernels),
                        isTimed ? 1 : 0,
                        instances));
        return modules;
    }
}
