package org.juggle.kit.design;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.juggle.bitstreams.Parts;
import org.juggle.kit.design.CoreOrRegion.Channel;
import org.juggle.kit.design.Interrupts.Controlled;
import org.juggle.kit.design.Interrupts.Direct;
import org.juggle.kit.design.Interrupts.Line;

/** Writes the board file. */
final class BoardDraft {
    static final String BUFFER = "juggle-dma";

    private static final int USUAL_WINDOW_BYTES = 0x10000;

    private final DrivableParts parts;
    private final StringBuilder text = new StringBuilder();

    private BoardDraft(DrivableParts parts) {
        this.parts = parts;
    }

    static String of(DrivableParts parts) {
        BoardDraft draft = new BoardDraft(parts);
        draft.preface();
        draft.board();
        parts.controllers.forEach(draft::controller);
        parts.units().forEach(draft::unit);
        return draft.text.toString();
    }

    static String address(long address) {
        return String.format("0x%X_%04X", address >>> Short.SIZE, address & 0xFFFF);
    }

    static boolean isFabricClock(long hertz) {
        return hertz >= 1_000_000 && hertz <= 1_000_000_000;
    }

    private static String megahertz(long hertz) {
        return BigDecimal.valueOf(hertz, 6).stripTrailingZeros().toPlainString();
    }

    private void line(String line) {
        text.append(line).append('\n');
    }

    private void set(String key, Object value) {
        line(key + " = " + value);
    }

    private void guess(String key, Object value, String what) {
        set(key, value + "    # TODO: " + what);
    }

    private void preface() {
        line("# Drafted by 'juggle board'. TODO marks what the block design does not tell.");
        line("# docs/boards.md describes the keys, and 'juggle board --overlay' prints the overlay for this file.");
        parts.undrivable.forEach(what -> line("# Juggle cannot drive " + what));
        for (Block block : parts.unused()) {
            long address = parts.design.registersOf(block).orElseThrow().address();
            line("# Left out, as it is no accelerator: " + block + " at " + address(address));
        }
    }

    private void board() {
        String name = parts.design.name().replaceFirst("^[^A-Za-z0-9]+", "");
        name = name.isEmpty() ? "design" : name.substring(0, Math.min(name.length(), 64));
        String part = "xc" + parts.design.device().toLowerCase(Locale.ROOT).replaceFirst("^xc", "");
        boolean reconfigures = parts.units().stream().anyMatch(CoreOrRegion::isRegion);
        line("\n[board]");
        set("name", name);
        if (reconfigures && Parts.idcodeOf(part).isEmpty()) {
            guess("part", part, "replace it by the IDCODE that 'juggle inspect' prints for the bitstream");
        } else {
            set("part", part);
        }
        if (reconfigures) {
            guess("static-design", name + ".bit", "the path of the full bitstream");
        }
        if (isFabricClock(parts.hertzOfCores())) {
            set("clock-mhz", megahertz(parts.hertzOfCores()));
        } else {
            guess("clock-mhz", 100, "the cores' clock");
        }
        if (parts.units().stream().anyMatch(CoreOrRegion::needsBuffer)) {
            set("buffer", BUFFER);
        }
        if (reconfigures) {
            line("\n[port]");
            set("type", "fpga-manager");
        }
    }

    private void controller(Block controller, String name) {
        line("\n[interrupt-controller " + name + "]");
        set(
                "registers",
                address(parts.design.registersOf(controller).orElseThrow().address()));
        set("interrupt", interrupt(parts.outputOf(controller).orElseThrow()));
    }

    private String interrupt(Line line) {
        if (line instanceof Controlled input) {
            return parts.controllers.get(input.controller()) + " " + input.input();
        }
        Direct direct = (Direct) line;
        return requireNonNull(parts.nodes.get(direct)) + (direct.isPynqs() ? " or fabric" : "");
    }

    private void unit(CoreOrRegion unit) {
        line("");
        if (!unit.blocks().isEmpty()) {
            line("# " + unit.blocks().stream().map(Block::toString).collect(joining(", then ")));
        }
        line((unit.isRegion() ? "[region " : "[core ") + unit.name() + "]");
        if (unit.isRegion()) {
            guess("footprint", unit.name() + "_partial.bit", "the path of a partial of this region that you trust");
            set("bridge", String.join(", ", unit.bridges()));
        } else {
            guess("services", unit.name(), "the name of the service that this core implements");
        }
        unit.reset()
                .ifPresentOrElse(
                        reset -> set("reset", reset),
                        () -> line("# It has no reset of its own, so nothing clears it between two sessions."));
        unit.registers().ifPresent(registers -> {
            set("registers", address(registers.address()));
            if (registers.bytes() != USUAL_WINDOW_BYTES) {
                set("register-bytes", String.format("0x%X", registers.bytes()));
            }
        });
        unit.interrupt().ifPresent(line -> set("interrupt", interrupt(line)));
        dma(unit.send(), unit.receive());
        if (unit.usesMemory()) {
            guess(
                    "memory-bytes",
                    CoreOrRegion.MEMORY_BYTES,
                    "room for one call's buffers. Nothing keeps the core inside them.");
        }
        unit.blocks().forEach(this::clocks);
        unit.uncovered().forEach(what -> line("# Juggle cannot drive " + what));
    }

    /** Names each that is not both the fabric's first and the one in clock-mhz. */
    private void clocks(Block block) {
        if (block.clocks().isEmpty()) {
            line("# TODO: the design marks no clock of " + block.name
                    + ". If it is slower than clock-mhz, lower that.");
        }
        for (Block.Pin clock : block.clocks()) {
            long hertz = parts.hertzOf(clock);
            String name = "clock " + clock.name() + " of " + block.name;
            if (hertz == 0) {
                line("# TODO: the " + name + " has no frequency. If it is slower than clock-mhz, lower that.");
            } else if (hertz != parts.hertzOfCores() || hertz != parts.hertz()) {
                line("# The " + name + " runs at " + megahertz(hertz) + " MHz. Deadlines count at clock-mhz.");
            }
        }
    }

    private void dma(Optional<Channel> send, Optional<Channel> receive) {
        List<Channel> channels = Stream.concat(send.stream(), receive.stream()).toList();
        if (channels.isEmpty()) {
            return;
        }
        if (send.map(Channel::registers).equals(receive.map(Channel::registers))) {
            set("dma", address(channels.get(0).registers().address()));
        } else {
            send.ifPresent(
                    channel -> set("dma-send", address(channel.registers().address())));
            receive.ifPresent(
                    channel -> set("dma-receive", address(channel.registers().address())));
        }
        set(
                "dma-length-bits",
                channels.stream().mapToLong(Channel::lengthBits).min().orElseThrow());
        long addressBits =
                channels.stream().mapToLong(Channel::addressBits).min().orElseThrow();
        if (addressBits != Integer.SIZE) {
            set("dma-address-bits", addressBits);
        }
        if (channels.stream().allMatch(channel -> channel.interrupt().isEmpty())) {
            line("# No interrupt of its DMA reaches the processors, so Juggle polls.");
        } else {
            set(
                    "dma-interrupt",
                    channels.stream()
                            .map(channel ->
                                    channel.interrupt().map(this::interrupt).orElse("none"))
                            .collect(joining(", ")));
        }
    }
}
