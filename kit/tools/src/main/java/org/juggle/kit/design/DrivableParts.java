package org.juggle.kit.design;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.juggle.kit.design.Block.Pin;
import org.juggle.kit.design.Block.Range;
import org.juggle.kit.design.CoreOrRegion.Channel;
import org.juggle.kit.design.Interrupts.Controlled;
import org.juggle.kit.design.Interrupts.Direct;
import org.juggle.kit.design.Interrupts.Line;
import org.juggle.kit.design.WireTracer.End;

/** Finds what Juggle can drive in a block design, and what it cannot. */
final class DrivableParts {
    private static final int MAX_UNITS = 32;
    private static final int MAX_BRIDGES = 4;
    private static final int MAX_NAME = 40;
    private static final Set<String> OTHER_DMAS = Set.of("axi_vdma", "axi_cdma", "axi_mcdma", "axi_datamover");

    final Handoff design;
    /** A sentence for each block or wire, with the reason. */
    final List<String> undrivable = new ArrayList<>();
    /** The registers that the board file names. */
    final Set<Range> windows = new LinkedHashSet<>();
    /** The name of the UIO node for each of the processors' inputs that is used. */
    final Map<Direct, String> nodes = new LinkedHashMap<>();
    /** Those that are used, with their names in the board file. */
    final Map<Block, String> controllers = new LinkedHashMap<>();

    private final WireTracer wiring;
    private final Interrupts interrupts;
    private final List<CoreOrRegion> units = new ArrayList<>();
    private final Set<String> names = new HashSet<>();

    private DrivableParts(Handoff design) {
        this.design = design;
        this.wiring = new WireTracer(design.blocks());
        this.interrupts = new Interrupts(design, wiring, undrivable);
    }

    static DrivableParts of(Handoff design) {
        DrivableParts parts = new DrivableParts(design);
        List<Chain> chains = new ArrayList<>(Chain.allOf(design, parts.undrivable));
        for (Block block : design.blocks()) {
            if (block.type.equals("juggle_system")) {
                parts.undrivable.add(block + " from here: it is Juggle's own design. Start from boards/kv260.board.");
            } else if (block.isCustom()
                    && design.registersOf(block).isPresent()
                    && chains.stream().noneMatch(chain -> chain.blocks().contains(block))) {
                chains.add(new Chain(Optional.empty(), List.of(block), Optional.empty()));
            }
        }
        chains.forEach(parts::add);
        parts.nameTheRest();
        return parts;
    }

    List<CoreOrRegion> units() {
        return units;
    }

    Optional<Line> outputOf(Block controller) {
        return interrupts.of(controller, "irq");
    }

    private void add(Chain chain) {
        List<Block> blocks = chain.blocks();
        Block main = Stream.of(
                        blocks.stream()
                                .filter(block -> design.registersOf(block).isPresent()),
                        blocks.stream().filter(Block::isCustom),
                        blocks.stream(),
                        chain.dmas().stream())
                .flatMap(candidates -> candidates)
                .findFirst()
                .orElseThrow();
        if (units.size() == MAX_UNITS) {
            undrivable.add(main + ": a board file has at most " + MAX_UNITS + " regions and cores.");
            return;
        }
        String name = uniqueName(main.name);
        boolean isBlock = blocks.contains(main);
        units.add(new CoreOrRegion(
                name,
                blocks,
                isBlock ? use(main) : Optional.empty(),
                isBlock ? interrupts.of(main).map(line -> use(line, name)) : Optional.empty(),
                chain.sender().map(dma -> channel(dma, "MM2S", name + "-send")),
                chain.receiver().map(dma -> channel(dma, "S2MM", name + "-receive")),
                bridgesOf(blocks),
                resetOf(main, blocks),
                isBlock && main.buses.stream().anyMatch(bus -> bus.isMaster() && bus.isMemoryMapped()),
                Uncovered.of(design, chain, main)));
    }

    private String uniqueName(String wanted) {
        String plain = wanted.replaceAll("^[^A-Za-z0-9]+|\\.", "");
        String start = plain.isEmpty() ? "core" : plain.substring(0, Math.min(plain.length(), MAX_NAME));
        String name = start;
        for (int number = 2; !names.add(name); number++) {
            name = start + "_" + number;
        }
        return name;
    }

    private Optional<Range> use(Block block) {
        Optional<Range> registers = design.registersOf(block);
        registers.ifPresent(windows::add);
        return registers;
    }

    private Line use(Line line, String owner) {
        if (line instanceof Controlled input) {
            use(input.controller());
            use(input.output(), controllers.computeIfAbsent(input.controller(), block -> uniqueName(block.name)));
        } else if (line instanceof Direct direct) {
            nodes.putIfAbsent(direct, "juggle-" + owner + "-irq");
        }
        return line;
    }

    private Channel channel(Block dma, String direction, String owner) {
        return new Channel(
                use(dma).orElseThrow(),
                Chain.lengthBits(dma),
                Math.max(32, Math.min(64, dma.parameter("C_M_AXI_" + direction + "_ADDR_WIDTH", 32))),
                interrupts.of(dma, direction + "_introut").map(line -> use(line, owner)));
    }

    /** Shutdown managers come first, as they let what is under way finish. */
    private List<String> bridgesOf(List<Block> blocks) {
        List<Block> neighbours = blocks.stream()
                .filter(Block::isCustom)
                .flatMap(block -> block.buses.stream().flatMap(bus -> design.across(block, bus).stream()))
                .distinct()
                .toList();
        List<Block> bridges = Stream.concat(
                        neighbours.stream().filter(Block::isShutdownManager),
                        neighbours.stream().filter(Block::isDecoupler))
                .toList();
        List<String> settings = bridges.stream()
                .flatMap(bridge -> setting(bridge).stream())
                .distinct()
                .toList();
        boolean usable = settings.size() <= MAX_BRIDGES
                && bridges.stream().allMatch(bridge -> setting(bridge).isPresent());
        if (!usable || (bridges.isEmpty() && blocks.stream().anyMatch(block -> block.isPartition))) {
            undrivable.add("the reconfiguration of " + blocks + ": it needs one to " + MAX_BRIDGES
                    + " bridges, each with an address or on a GPIO line. It is drafted as a fixed core.");
            return List.of();
        }
        return settings;
    }

    private Optional<String> setting(Block bridge) {
        String kind = bridge.isDecoupler() ? "decoupler " : "shutdown-manager ";
        return use(bridge)
                .map(registers -> BoardDraft.address(registers.address()))
                .or(() -> bridge.pin("decouple").flatMap(this::gpioLineOf))
                .map(place -> kind + place);
    }

    /** A reset that other blocks share would reset those too. */
    private Optional<String> resetOf(Block main, List<Block> blocks) {
        for (Pin pin : main.pins) {
            if (!pin.isOutput() && pin.role().equals("rst") && wiring.reachesOnly(pin, blocks)) {
                boolean isHigh = pin.sense().isEmpty()
                        ? !pin.name().matches("(?i).*n")
                        : pin.sense().contains("HIGH");
                Optional<String> reset = gpioLineOf(pin)
                        .map(line -> level(isHigh) + line)
                        .or(() -> wiring.sourceOf(pin, 0).flatMap(source -> auxiliaryReset(source.block(), blocks)));
                if (reset.isPresent()) {
                    return reset;
                }
            }
        }
        return Optional.empty();
    }

    private Optional<String> auxiliaryReset(Block generator, List<Block> blocks) {
        if (!generator.type.equals("proc_sys_reset")
                || !generator.pins.stream().allMatch(pin -> !pin.isOutput() || wiring.reachesOnly(pin, blocks))) {
            return Optional.empty();
        }
        return generator
                .pin("aux_reset_in")
                .flatMap(this::gpioLineOf)
                .map(line -> level(generator.parameter("C_AUX_RESET_HIGH", 1) != 0) + line);
    }

    private static String level(boolean isHigh) {
        return isHigh ? "active-high " : "active-low ";
    }

    private Optional<String> gpioLineOf(Pin input) {
        return wiring.sourceOf(input, 0).flatMap(this::gpioLine);
    }

    private Optional<String> gpioLine(End source) {
        String pin = source.pin().name();
        if (source.block().isProcessor() && pin.matches("GPIO_O|emio_gpio_o")) {
            return Optional.of("emio " + source.bit());
        }
        if (source.block().type.equals("axi_gpio") && pin.matches("gpio2?_io_o")) {
            int channel = pin.startsWith("gpio2") ? 8 : 0;
            return use(source.block())
                    .map(registers -> BoardDraft.address(registers.address() + channel) + " bit " + source.bit());
        }
        return Optional.empty();
    }

    private void nameTheRest() {
        for (Block block : design.blocks()) {
            Optional<Range> registers = design.registersOf(block);
            boolean isInUnit = units.stream().anyMatch(unit -> unit.blocks().contains(block));
            if (OTHER_DMAS.contains(block.type)) {
                undrivable.add(block + ": of Xilinx's DMAs, Juggle drives only the AXI DMA.");

            } else if (block.isCustom() && registers.isEmpty() && !isInUnit) {
                undrivable.add(block + ": it has neither registers nor a stream from a DMA that can be used.");
                design.windowsOf(block)
                        .forEach(window ->
                                undrivable.add(Uncovered.describe(window) + ": it is not marked as registers."));
            }
        }
    }

    /** Xilinx's own blocks with registers that play no part, such as a UART. */
    List<Block> unused() {
        return design.blocks().stream()
                .filter(block -> !block.isCustom()
                        && !block.isDma()
                        && !OTHER_DMAS.contains(block.type)
                        && !block.type.equals("axi_intc"))
                .filter(block -> units.stream().noneMatch(unit -> unit.blocks().contains(block)))
                .filter(block -> design.registersOf(block)
                        .filter(registers -> !windows.contains(registers))
                        .isPresent())
                .toList();
    }

    /** The fabric's first clock, or 0 if that is not known. */
    long hertz() {
        return design.processor()
                .pin(design.isUltraScale() ? "pl_clk0" : "FCLK_CLK0")
                .map(Pin::hertz)
                .orElse(0L);
    }

    /** 0 if neither the pin nor what drives it tells. */
    long hertzOf(Pin clock) {
        return clock.hertz() != 0
                ? clock.hertz()
                : wiring.sourceOf(clock, 0).map(source -> source.pin().hertz()).orElse(0L);
    }

    /** The clock by which no core's deadline is too short: the slowest of theirs, or else the fabric's first. */
    long hertzOfCores() {
        return units.stream()
                .flatMap(unit -> unit.blocks().stream())
                .flatMap(block -> block.clocks().stream())
                .mapToLong(clock -> hertzOf(clock) != 0 ? hertzOf(clock) : hertz())
                .filter(BoardDraft::isFabricClock)
                .min()
                .orElse(hertz());
    }

    /** The processors' other clocks that the design uses. */
    List<Pin> otherClocks() {
        return design.processor().pins.stream()
                .filter(pin -> pin.name().matches("(pl_clk|FCLK_CLK)[1-3]")
                        && !pin.net().isEmpty())
                .toList();
    }
}
