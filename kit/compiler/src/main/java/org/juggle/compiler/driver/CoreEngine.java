package org.juggle.compiler.driver;

import static java.util.Objects.requireNonNull;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Region;
import org.juggle.compiler.graph.Interpreter;
import org.juggle.compiler.graph.Kernel;

/** Runs kernels on the core. It remembers what the core holds, and writes only what has changed. */
final class CoreEngine implements Engine {
    private static final long SPARE_CYCLES = 1_000_000;
    private static final long LEAST_ALLOWANCE = 1 << 18;
    /** The rounds of its open loops that an item may take on average, beyond the least allowance. */
    private static final long ALLOWED_ROUNDS = 512;

    private final Region region;
    private final Program program;
    private final Map<Integer, int[]> writtenSettings = new HashMap<>();
    /** By kernel and table. */
    private final Map<List<Integer>, long[]> writtenTables = new HashMap<>();

    private int chosen = -1;

    CoreEngine(Region region, Program program) {
        this.region = region;
        this.program = program;
    }

    @Override
    public void keep(Buffer part) {
        region.keep(part);
    }

    @Override
    public void run(Job job, ByteBuffer items, ByteBuffer results) {
        Plan.Circuit circuit = program.plan.circuits().get(job.kernel());
        int groupBytes = circuit.lanes() * circuit.kernel().itemBytes();
        long allowance = program.registers.get(job.kernel()).hasOpenLoops()
                ? Math.min(
                        Integer.MAX_VALUE,
                        LEAST_ALLOWANCE + items.remaining() / groupBytes * circuit.cycles() * ALLOWED_ROUNDS)
                : 0;
        long packetCycles = Math.min(items.remaining(), region.packetLimit()) / groupBytes * circuit.cycles();
        region.setDeadline(SPARE_CYCLES + allowance + Math.min(Integer.MAX_VALUE, packetCycles));
        setUp(job, allowance);
        region.stream(items, results, new Checkpoint() {
            @Override
            public void save() {
                collect(job, results.hasRemaining());
            }

            @Override
            public void restore() {
                forget();
                setUp(job, allowance);
            }
        });
        collect(job, results.hasRemaining());
    }

    private void setUp(Job job, long allowance) {
        if (chosen != job.kernel()) {
            region.write(Registers.KERNEL, job.kernel());
            chosen = job.kernel();
        }
        if (allowance != 0) {
            region.write(Registers.ALLOWANCE, (int) allowance);
        }
        for (int table = 0; table < job.tables().length; table++) {
            load(job, table);
        }
        Registers registers = program.registers.get(job.kernel());
        int[] settings = Registers.encode(registers.settings(), job.settings());
        int[] before = writtenSettings.put(job.kernel(), settings);
        for (int word = 0; word < settings.length; word++) {
            if (before == null || before[word] != settings[word]) {
                region.write(Registers.SETTINGS + word * Integer.BYTES, settings[word]);
            }
        }
        if (before != null) {
            Arrays.fill(before, 0);
        }
        int[] state = Registers.encode(registers.state(), job.state());
        for (int word = 0; word < state.length; word++) {
            region.write(Registers.STATE + word * Integer.BYTES, state[word]);
        }
    }

    private void load(Job job, int index) {
        Kernel.LoadedTable table =
                program.plan.circuits().get(job.kernel()).kernel().tables().get(index);
        Object array = job.tables()[index];
        long[] entries = new long[table.capacity()];
        Arrays.setAll(
                entries,
                at -> at < Interpreter.lengthOf(array) ? table.element().get(requireNonNull(array), at) : 0);
        long[] before = writtenTables.put(List.of(job.kernel(), index), entries);
        if (!Arrays.equals(before, entries)) {
            for (long entry : entries) {
                for (int from = 0; from < table.element().bytes * Byte.SIZE; from += Integer.SIZE) {
                    region.write(Registers.TABLES + index * Integer.BYTES, (int) (entry >> from));
                }
            }
        }
        if (before != null) {
            Arrays.fill(before, 0);
        }
    }

    /** A kernel that has sent its last result has ended. */
    private void collect(Job job, boolean hasAnswered) {
        Registers registers = program.registers.get(job.kernel());
        if (!hasAnswered) {
            region.await(Registers.STATUS, Registers.BUSY, 0);
        }
        if (registers.canGiveUp() && (region.read(Registers.STATUS) & Registers.GAVE_UP) != 0) {
            chosen = -1;
            throw new Declined("the core gave up: an item makes Java throw an exception, or takes too long");
        }
        int[] words = new int[Registers.wordsOf(registers.state())];
        Arrays.setAll(words, word -> region.read(Registers.STATE + word * Integer.BYTES));
        Registers.decode(registers.state(), words, job.state());
    }

    /** Erases what it remembers. */
    void forget() {
        writtenSettings.values().forEach(words -> Arrays.fill(words, 0));
        writtenTables.values().forEach(entries -> Arrays.fill(entries, 0));
        writtenSettings.clear();
        writtenTables.clear();
        chosen = -1;
    }
}
