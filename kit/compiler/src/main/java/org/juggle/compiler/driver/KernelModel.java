package org.juggle.compiler.driver;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Interpreter;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Node;

/** Computes what a kernel does: for the self-test's answers, and for the last items of a call that fill no group. */
public final class KernelModel implements Interpreter.Surroundings {
    private static final long MOST_STEPS = 1 << 20;

    private final Kernel kernel;
    private final ObjLongConsumer<Node> observer;

    public KernelModel(Kernel kernel, ObjLongConsumer<Node> observer) {
        this.kernel = kernel;
        this.observer = observer;
    }

    KernelModel(Kernel kernel) {
        this(kernel, (node, value) -> {});
    }

    /** As {@link Engine#run}. */
    public void run(Engine.Job job, ByteBuffer items, ByteBuffer results) {
        long[] numbers =
                new long[kernel.firstField() + kernel.lanes() * kernel.item().size()];
        @Nullable Object[] arrays = Arrays.copyOf(job.tables(), numbers.length);
        System.arraycopy(job.settings(), 0, numbers, kernel.firstSetting(), job.settings().length);
        Interpreter interpreter = new Interpreter(kernel.graph(), this, MOST_STEPS);
        for (int group = 0; group < items.remaining(); group += kernel.lanes() * kernel.itemBytes()) {
            System.arraycopy(job.state(), 0, numbers, kernel.firstState(), job.state().length);
            for (int at = 0; at < kernel.lanes() * kernel.item().size(); at++) {
                numbers[kernel.firstField() + at] =
                        typeOf(kernel.item(), at).decode(items, group + offsetOf(kernel, kernel.item(), at));
            }
            interpreter.run(numbers, arrays);
            Arrays.setAll(
                    job.state(), at -> interpreter.number(kernel.nextState().get(at)));
            if (interpreter.number(kernel.givesUp()) != 0 || !fitsItsRegisters(job.state())) {
                throw new Declined("an item makes Java throw an exception");
            }
            for (int at = 0; at < kernel.results().size(); at++) {
                long value = interpreter.number(kernel.results().get(at));
                typeOf(kernel.result(), at).encode(results, group + offsetOf(kernel, kernel.result(), at), value);
            }
        }
        interpreter.clear();
        Arrays.fill(numbers, 0);
    }

    /** A counter's register holds only what its loop can reach, and a self-test begins with any value. */
    private boolean fitsItsRegisters(long[] state) {
        return IntStream.range(0, state.length)
                .allMatch(at -> kernel.state().get(at).contains(state[at]));
    }

    /** Fields are numbered through all lanes. */
    public static Element typeOf(List<Element> fields, int field) {
        return fields.get(field % fields.size());
    }

    /** In bytes from the beginning of a group. */
    public static int offsetOf(Kernel kernel, List<Element> fields, int field) {
        int offset = field / fields.size() * kernel.itemBytes();
        for (Element before : fields.subList(0, field % fields.size())) {
            offset += before.bytes;
        }
        return offset;
    }

    @Override
    public long[] offload(Node node, Interpreter values) {
        throw new IllegalStateException("a kernel has no kernels");
    }

    @Override
    public void beforeWriting(Object array, int from, int count) {
        throw new IllegalStateException("a kernel writes to no array");
    }

    @Override
    public void observe(Node node, long value) {
        observer.accept(node, value);
    }
}
