package org.juggle.compiler.driver;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;

/** A kernel's self-test: seeded random items, whose results the compiler's own form of the kernel gives. */
final class KnownItems {
    private static final int ITEMS = 8;
    private static final int TRIES = 12;

    private final Plan.Circuit circuit;
    private final SplittableRandom random = new SplittableRandom(ITEMS);
    /** Of each number. A kernel that gives up on large ones may take small ones. */
    private int bits = Long.SIZE;

    private KnownItems(Plan.Circuit circuit) {
        this.circuit = circuit;
    }

    static void test(int kernel, Plan.Circuit circuit, Engine engine) {
        KnownItems items = new KnownItems(circuit);
        for (int tried = 0; tried < TRIES && !items.test(kernel, engine); tried++) {
            items.bits = Math.max(2, items.bits * 2 / 3);
        }
    }

    /** Returns false if the kernel would give up on these items, which shows too little. */
    private boolean test(int number, Engine engine) {
        Kernel kernel = circuit.kernel();
        long[] settings = kernel.settings().stream().mapToLong(this::within).toArray();
        long[] state = kernel.state().stream().mapToLong(this::within).toArray();
        Object[] tables = kernel.tables().stream().map(this::filled).toArray();
        int count = kernel.hasOpenLoops() ? circuit.group() : Math.max(ITEMS, circuit.group());
        ByteBuffer items = RunningCall.allocate(count * kernel.itemBytes());
        for (int field = 0; field < count * kernel.item().size(); field++) {
            Element element = KernelModel.typeOf(kernel.item(), field);
            element.encode(items, KernelModel.offsetOf(kernel, kernel.item(), field), within(element.range));
        }
        ByteBuffer expected = RunningCall.allocate(kernel.result().isEmpty() ? 0 : items.capacity());
        Engine.Job known = new Engine.Job(number, tables, settings, state.clone());
        ByteBuffer results = RunningCall.allocate(expected.capacity());
        try {
            new KernelModel(kernel).run(known, items, expected);
        } catch (Declined e) {
            return false;
        }
        try {
            engine.run(new Engine.Job(number, tables, settings, state), items, results);
        } catch (Declined e) {
            if (kernel.hasOpenLoops()) {
                return false;
            }
            throw new HardwareFault("kernel " + number + " gave up on known items", e);
        }
        if (!results.equals(expected) || !Arrays.equals(state, known.state())) {
            throw new HardwareFault("kernel " + number + " got known items wrong");
        }
        return true;
    }

    private long within(Range range) {
        long value = random.nextLong() & Op.mask(bits) & range.ones();
        value = range.isSigned() ? Op.wrap(range.width(), value) : value;
        // The least value of a range need not have only the bits that it allows, but 0 has.
        return range.contains(value) ? value : range.contains(range.max()) ? range.max() : range.min();
    }

    private Object filled(Kernel.LoadedTable table) {
        Object array = Array.newInstance(table.element().type, table.capacity());
        IntStream.range(0, table.capacity())
                .forEach(at -> table.element().set(array, at, within(table.element().range)));
        return array;
    }
}
