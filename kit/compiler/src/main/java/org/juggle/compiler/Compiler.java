package org.juggle.compiler;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.bytecode.Choices;
import org.juggle.compiler.bytecode.Classes;
import org.juggle.compiler.bytecode.Code;
import org.juggle.compiler.bytecode.Session;
import org.juggle.compiler.driver.Plan;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.passes.Lowering;
import org.juggle.compiler.refusal.Refusal;
import org.juggle.compiler.schedule.Size;
import org.juggle.compiler.verilog.CoreModule;
import org.juggle.compiler.verilog.KernelModule;

/**
 * Compiles the methods of one class to one core.
 *
 * <p>Each method becomes a graph, from which its loops over arrays are taken as kernels ({@link Partition}). Each
 * kernel goes through the passes to a schedule and Verilog ({@link Design}). All is unrolled at first. Then the largest
 * loops share their logic, until the core fits a slot. Lanes take up the room that is left.
 */
public final class Compiler {
    private static final int MOST_LANES = 8;
    private static final int LARGEST_GROUP = 1024;
    private static final int MOST_TRIES = 12;
    private static final int WORTH_MORE_SLOTS = 4;
    /** An item that takes longer would keep other sessions from the core. */
    private static final long MOST_CYCLES = 1 << 20;

    private static final Size SHELL = new Size(250, 150, 0);
    /** Symbolic execution and the searches through graphs go as deep as the code is long. */
    private static final long STACK_BYTES = 1 << 29;

    private final String name;
    private final Classes classes;
    private final @Nullable Object specimen;
    private final List<Code> methods;
    private final Target target;

    /** One way to build the core. */
    private record Attempt(
            Set<Choices.Site> shared, Lowering.Thrift thrift, Partition partition, List<Design> designs) {
        Size size() {
            return designs.stream().map(design -> design.module().size()).reduce(SHELL, Size::plus);
        }

        double cycles() {
            return designs.stream().mapToDouble(Design::likelyCyclesForAnItem).sum();
        }
    }

    private Compiler(String name, Classes classes, @Nullable Object specimen, List<Code> methods, Target target) {
        this.name = name;
        this.classes = classes;
        this.specimen = specimen;
        this.methods = methods;
        this.target = target;
    }

    /**
     * Compiles methods of the specimen's class, or static ones, to the module {@code NAME_core}.
     *
     * @throws Refusal if that cannot be done
     */
    public static Compilation compile(
            String name, Classes classes, @Nullable Object specimen, List<Code> methods, Target target)
            throws InterruptedException {
        FutureTask<Compilation> work =
                new FutureTask<>(new Compiler(name, classes, specimen, methods, target)::compile);
        Thread thread = new Thread(null, work, "compiler", STACK_BYTES);
        thread.setDaemon(true);
        thread.start();
        try {
            return work.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Refusal refusal ? refusal : new IllegalStateException(e.getCause());
        }
    }

    private Compilation compile() {
        Attempt attempt = fitted();
        for (Design design : attempt.designs) {
            if (design.schedule().latency() > MOST_CYCLES) {
                throw new Refusal(
                        Objects.requireNonNullElse(
                                        design.schedule().pace(1).limit(),
                                        design.kernel().givesUp())
                                .origin,
                        "one item would take " + design.schedule().latency() + " cycles, and a core may take "
                                + MOST_CYCLES,
                        "Do less for each item");
            }
        }
        Session session = attempt.partition.session;
        List<Plan.Circuit> circuits =
                attempt.designs.stream().map(Design::circuit).toList();
        List<KernelModule> kernels =
                attempt.designs.stream().map(Design::module).toList();
        boolean isTimed =
                attempt.designs.stream().anyMatch(design -> design.kernel().hasOpenLoops());
        return new Compilation(
                new Plan(attempt.partition.calls(), circuits, session.places(), session.constants()),
                attempt.partition.forms,
                attempt.designs,
                CoreModule.of(name, methods.get(0).owner.name.replace('/', '.'), kernels, isTimed, slotsOf(attempt)),
                CoreModule.versionOf(kernels));
    }

    private int slotsOf(Attempt attempt) {
        return (int) Math.ceil(attempt.size().shareOf(target.slot()));
    }

    private Attempt attempt(Set<Choices.Site> shared, Lowering.Thrift thrift) {
        Partition partition = new Partition(new Session(classes, specimen), methods, shared);
        List<Design> designs = IntStream.range(0, partition.parts.size())
                .mapToObj(at -> design(partition, at, 1, thrift))
                .toList();
        return new Attempt(shared, thrift, partition, designs);
    }

    private Design design(Partition partition, int number, int lanes, Lowering.Thrift thrift) {
        Partition.Part part = partition.parts.get(number);
        return Design.of(name + "_kernel" + number, part.kernel(), part.origin(), lanes, thrift, target.period());
    }

    /** The first attempt that fits one slot and keeps its logic busy, unless one with more slots is far faster. */
    private Attempt fitted() {
        Attempt attempt = attempt(Set.of(), new Lowering.Thrift(false, false));
        Attempt fallback = null;
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            fallback = fallback == null && slotsOf(attempt) <= target.mostSlots() ? attempt : fallback;
            boolean fits = slotsOf(attempt) == 1;
            boolean idles = attempt.designs.stream().anyMatch(design -> design.idles());
            Attempt now = attempt;
            double room = now.size().shareOf(target.slot());
            Optional<Attempt> smaller = fits && !idles
                    ? Optional.empty()
                    : smallerThan(
                            now,
                            other -> fits
                                    ? other.size().shareOf(target.slot()) * 2 < room
                                            && other.cycles() < 3 * now.cycles()
                                    : other.size().shareOf(target.slot()) < 0.9 * room);
            if (smaller.isEmpty() && fallback == null) {
                // Sharing an inner loop may only let the one around it unroll, which the next try then shares.
                smaller = smallerThan(now, other -> true);
            }
            if (smaller.isEmpty()) {
                break;
            }
            attempt = smaller.get();
        }
        if (slotsOf(attempt) > 1 && fallback == null) {
            Design largest = Collections.max(
                    attempt.designs,
                    Comparator.comparingDouble(design -> design.module().size().shareOf(target.slot())));
            throw new Refusal(
                    largest.module().largestLine(),
                    "the core would take about " + attempt.size()
                            + ", which fit no region, and this line takes the most",
                    "Mark fewer methods, use narrower types, or write repeated code as a loop");
        }
        if (fallback == null || slotsOf(fallback) == 1) {
            return withLanes(attempt);
        }
        Attempt narrow = slotsOf(attempt) == 1 ? withLanes(attempt) : null;
        return narrow != null && narrow.cycles() < WORTH_MORE_SLOTS * fallback.cycles() ? narrow : withLanes(fallback);
    }

    private Optional<Attempt> smallerThan(Attempt attempt, Predicate<Attempt> isBetter) {
        Lowering.Thrift thrift = attempt.thrift;
        List<Supplier<Attempt>> ways = new ArrayList<>();
        if (!thrift.sparesMultipliers() && attempt.size().dsps() > target.slot().dsps()) {
            ways.add(() -> attempt(attempt.shared, new Lowering.Thrift(thrift.rollsDividers(), true)));
        }
        attempt.partition.unrolled.entrySet().stream()
                .sorted(Map.Entry.<Choices.Site, Integer>comparingByValue().reversed())
                .limit(3)
                .map(loop -> Stream.concat(attempt.shared.stream(), Stream.of(loop.getKey()))
                        .collect(Collectors.toSet()))
                .forEach(shared -> ways.add(() -> attempt(shared, thrift)));
        boolean divides = attempt.designs.stream()
                .flatMap(design -> design.kernel().graph().allNodes())
                .anyMatch(node -> node.op == Op.DIV || node.op == Op.REM);
        if (divides && !thrift.rollsDividers()) {
            ways.add(() -> attempt(attempt.shared, new Lowering.Thrift(true, thrift.sparesMultipliers())));
        }
        for (Supplier<Attempt> way : ways) {
            try {
                Attempt other = way.get();
                if (other.partition.streams().equals(attempt.partition.streams()) && isBetter.test(other)) {
                    return Optional.of(other);
                }
            } catch (Refusal needsUnrolling) {
                // Some loops compile only unrolled, and the next way may do.
            }
        }
        return Optional.empty();
    }

    /** Doubles each kernel's lanes in turn, for as long as that pays and fits. */
    private Attempt withLanes(Attempt first) {
        Attempt attempt = first;
        for (int lanes = 2; lanes <= MOST_LANES; lanes *= 2) {
            for (int at = 0; at < first.designs.size(); at++) {
                Design design = attempt.designs.get(at);
                if (design.lanes() * 2 != lanes
                        || design.fillsTheBus()
                        || !design.schedule().isPipelined()
                        || !first.partition.parts.get(at).hasManyItems()
                        || lanes * design.kernel().itemBytes() > LARGEST_GROUP) {
                    continue;
                }
                List<Design> designs = new ArrayList<>(attempt.designs);
                designs.set(at, design(first.partition, at, lanes, first.thrift));
                Attempt wider = new Attempt(first.shared, first.thrift, first.partition, designs);
                boolean pays = designs.get(at).likelyCyclesForAnItem() <= 0.75 * design.likelyCyclesForAnItem();
                attempt = pays && designs.get(at).schedule().isPipelined() && slotsOf(wider) == slotsOf(first)
                        ? wider
                        : attempt;
            }
        }
        return attempt;
    }
}
