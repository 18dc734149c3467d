package org.juggle.kit.design;

import java.util.StringJoiner;
import org.juggle.kit.design.Block.Pin;
import org.juggle.kit.design.Block.Range;
import org.juggle.kit.design.Interrupts.Direct;

/** Writes the device-tree overlay that loads the design, and has the devices of {@link BoardDraft}'s file. */
final class OverlayDraft {
    /** Two packets of the largest size. */
    private static final int DMA_BYTES = 1 << 20;

    private static final int SLAVE_PORTS = 7;

    private final DrivableParts parts;
    private final boolean isUltraScale;
    private final StringBuilder text = new StringBuilder();

    private OverlayDraft(DrivableParts parts) {
        this.parts = parts;
        this.isUltraScale = parts.design.isUltraScale();
    }

    static String of(DrivableParts parts) {
        return new OverlayDraft(parts).write();
    }

    private String write() {
        text.append("""
                // Drafted by 'juggle board'. docs/bring-up.md tells how to compile and load it.
                /dts-v1/;
                /plugin/;

                &fpga_full {
                    firmware-name = "juggle-static.bin";
                """);
        text.append(isUltraScale ? "    resets = <&zynqmp_reset 116>;\n" : "");
        int cells = isUltraScale ? 2 : 1;
        text.append("};\n\n&amba {\n    #address-cells = <" + cells + ">;\n    #size-cells = <" + cells + ">;\n");
        clocks();
        if (isUltraScale) {
            node("juggle-ports", "xlnx,afi-fpga", "config-afi = " + portWidths());
        }
        parts.windows.forEach(this::window);
        parts.nodes.forEach(this::interrupt);
        long bytes = parts.units().stream()
                .filter(CoreOrRegion::needsBuffer)
                .mapToLong(unit -> DMA_BYTES + (unit.usesMemory() ? CoreOrRegion.MEMORY_BYTES : 0))
                .sum();
        if (bytes != 0) {
            node(
                    BoardDraft.BUFFER,
                    "ikwzm,u-dma-buf",
                    "device-name = \"" + BoardDraft.BUFFER + '"',
                    String.format("size = <0x%x>", bytes),
                    "dma-mask = <32>");
        }
        return text.append("};\n").toString();
    }

    private void node(String name, String compatible, String... properties) {
        text.append("\n    " + name + " {\n        compatible = \"" + compatible + "\";\n");
        for (String property : properties) {
            text.append("        ").append(property).append(";\n");
        }
        text.append("    };\n");
    }

    private void clocks() {
        if (parts.hertz() > 0) {
            clock("juggle-clock", 0, parts.hertz());
        }
        for (Pin pin : parts.otherClocks()) {
            int number = pin.name().charAt(pin.name().length() - 1) - '0';
            text.append("\n    // TODO: only a kernel with this driver sets this clock, and PYNQ's has none.");
            clock("juggle-clock" + number, number, pin.hertz());
        }
    }

    private void clock(String name, int number, long hertz) {
        String clock = isUltraScale ? "<&zynqmp_clk " + (71 + number) + ">" : "<&clkc " + (15 + number) + ">";
        node(
                name,
                "xlnx,fclk",
                "clocks = " + clock,
                "assigned-clocks = " + clock,
                "assigned-clock-rates = <" + Math.min(hertz, Integer.MAX_VALUE) + ">");
    }

    /** Each slave port has a setting for reads and one for writes. Then come the master ports, in two more. */
    private String portWidths() {
        StringJoiner widths = new StringJoiner(", ");
        for (int setting = 0; setting < 2 * SLAVE_PORTS; setting++) {
            widths.add("<" + setting + " " + (2 - widthCode("C_SAXIGP" + setting / 2, 128)) + ">");
        }
        int fullPower = widthCode("C_MAXIGP0", 128) << 8 | widthCode("C_MAXIGP1", 128) << 10;
        return widths + String.format(", <14 0x%x>, <15 0x%x>", fullPower, widthCode("C_MAXIGP2", 32) << 8);
    }

    /** 0 for 32 bits, 1 for 64 and 2 for 128. */
    private int widthCode(String port, int otherwise) {
        return (int) Math.min(2, parts.design.processor().parameter(port + "_DATA_WIDTH", otherwise) / 64);
    }

    private void window(Range range) {
        text.append("\n    // ").append(range.block());
        node(
                String.format("juggle-registers@%x", range.address()),
                "generic-uio",
                "reg = <" + cells(range.address()) + " " + cells(range.bytes()) + ">");
    }

    private String cells(long value) {
        return (isUltraScale ? String.format("0x%x ", value >>> Integer.SIZE) : "")
                + String.format("0x%x", (int) value);
    }

    private void interrupt(Direct line, String name) {
        if (line.isPynqs()) {
            text.append("\n    // On PYNQ's images the node fabric has this line already, and Juggle uses that one.");
        }
        node(
                name,
                "generic-uio",
                "interrupt-parent = <&" + (isUltraScale ? "gic" : "intc") + ">",
                "interrupts = <0 " + line.number() + " 4>");
    }
}
