package org.juggle.kit.design;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** An instance in a block design. Its texts hold only what is safe in a board file and in a device tree. */
final class Block {
    /**
     * A port.
     *
     * @param net what it is wired to, or nothing
     * @param role such as {@code clk} or {@code rst}
     * @param sense such as {@code ACTIVE_LOW} or {@code EDGE_RISING}
     */
    record Pin(String name, boolean isOutput, String net, int width, String role, String sense, long hertz) {}

    /** A bus interface. Its net is empty if it is not connected as a whole. */
    record Bus(String name, String net, boolean isMaster, boolean isStream, boolean isMemoryMapped) {}

    /** Where a master sees another block, through that one's interface {@code bus}. */
    record Range(String block, String bus, long address, long bytes, boolean isMemory) {}

    private static final Set<String> PROCESSORS = Set.of("processing_system7", "zynq_ultra_ps_e");
    private static final Set<String> DECOUPLERS = Set.of("pr_decoupler", "dfx_decoupler");
    private static final Set<String> SHUTDOWN_MANAGERS = Set.of("pr_axi_shutdown_manager", "dfx_axi_shutdown_manager");

    final String name;
    final String type;
    /** Whether it is of Xilinx's catalogue, and not the user's own Verilog or HLS. */
    final boolean isStock;

    final boolean isPartition;
    /** By their names in upper case. */
    final Map<String, String> parameters = new HashMap<>();

    final List<Pin> pins = new ArrayList<>();
    final List<Bus> buses = new ArrayList<>();
    /** Those that are left open, or wired pin by pin. */
    final List<Bus> looseBuses = new ArrayList<>();

    final List<Range> ranges = new ArrayList<>();

    Block(String name, String type, boolean isStock, boolean isPartition) {
        this.name = name;
        this.type = type;
        this.isStock = isStock;
        this.isPartition = isPartition;
    }

    /** Takes decimal, or hexadecimal after {@code 0x}. */
    static long number(String text, long otherwise) {
        if (text.matches("0[xX]\\p{XDigit}{1,15}")) {
            return Long.parseLong(text.substring(2), 16);
        }
        return text.matches("\\d{1,18}") ? Long.parseLong(text) : otherwise;
    }

    long parameter(String key, long otherwise) {
        return number(parameters.getOrDefault(key, ""), otherwise);
    }

    Optional<Pin> pin(String pinName) {
        return pins.stream().filter(pin -> pin.name.equalsIgnoreCase(pinName)).findFirst();
    }

    List<Bus> streams(boolean outgoing) {
        return buses.stream()
                .filter(bus -> bus.isStream && bus.isMaster == outgoing)
                .toList();
    }

    List<Pin> clocks() {
        return pins.stream()
                .filter(pin -> !pin.isOutput && (pin.role.equals("clk") || pin.hertz != 0))
                .toList();
    }

    boolean isProcessor() {
        return PROCESSORS.contains(type);
    }

    boolean isDma() {
        return type.equals("axi_dma");
    }

    boolean isDecoupler() {
        return DECOUPLERS.contains(type);
    }

    boolean isShutdownManager() {
        return SHUTDOWN_MANAGERS.contains(type);
    }

    /** Whether it computes something of the user's. */
    boolean isCustom() {
        return isPartition || !isStock;
    }

    @Override
    public String toString() {
        return name + " (" + type + ")";
    }
}
