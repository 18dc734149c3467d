package org.juggle.compiler.driver;

import static java.util.Objects.requireNonNull;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.graph.Interpreter;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Offload;

/** One call of a compiled method: it cuts each loop's arrays into items, and puts the results back. */
final class RunningCall implements Interpreter.Surroundings {
    /** A longer loop goes in parts, so that the copies stay small. */
    private static final int MOST_BYTES = 1 << 22;

    private final Plan plan;
    private final Engine engine;
    private final @Nullable Object[] arguments;
    private boolean hasUsedTheCore;

    RunningCall(Plan plan, Engine engine, @Nullable Object[] arguments) {
        this.plan = plan;
        this.engine = engine;
        this.arguments = arguments;
    }

    boolean hasUsedTheCore() {
        return hasUsedTheCore;
    }

    @Override
    public void beforeWriting(Object array, int from, int count) {
        Buffer part = Arrays.asList(arguments).contains(array) ? ArrayStrand.viewOf(array, from, count) : null;
        if (part != null) {
            engine.keep(part);
        }
    }

    @Override
    public long[] offload(Node node, Interpreter values) {
        Offload offload = (Offload) requireNonNull(node.detail);
        Plan.Circuit circuit = plan.circuits().get(offload.kernel());
        Kernel kernel = circuit.kernel();
        Deque<Node> operands = new ArrayDeque<>(node.operands);
        int count = (int) values.number(operands.remove());
        Function<Offload.Strand, ArrayStrand> bind =
                strand -> new ArrayStrand(strand, values.array(operands.remove()), values.number(operands.remove()));
        List<ArrayStrand> inputs = offload.inputs().stream().map(bind).toList();
        List<ArrayStrand> outputs = offload.outputs().stream().map(bind).toList();
        Engine.Job job = new Engine.Job(
                offload.kernel(),
                kernel.tables().stream()
                        .map(table -> values.array(operands.remove()))
                        .toArray(),
                kernel.settings().stream()
                        .mapToLong(setting -> values.number(operands.remove()))
                        .toArray(),
                kernel.state().stream()
                        .mapToLong(part -> values.number(operands.remove()))
                        .toArray());
        int most = MOST_BYTES / kernel.itemBytes();
        for (int done = 0; done < count; ) {
            int left = count - done;
            int items = left < circuit.group() ? left : Math.min(most, left - left % circuit.group());
            run(circuit, job, after(done, inputs), after(done, outputs), items, items == count);
            done += items;
        }
        Arrays.fill(job.settings(), 0);
        return job.state();
    }

    private static List<ArrayStrand> after(int items, List<ArrayStrand> strands) {
        return strands.stream().map(strand -> strand.after(items)).toList();
    }

    private void run(
            Plan.Circuit circuit,
            Engine.Job job,
            List<ArrayStrand> inputs,
            List<ArrayStrand> outputs,
            int items,
            boolean isAll) {
        int itemBytes = circuit.kernel().itemBytes();
        // With no state, copies of the last item can fill a group and do no harm.
        int sent = isAll && circuit.kernel().state().isEmpty() ? Math.max(items, circuit.group()) : items;
        boolean isForTheCore = sent % circuit.group() == 0;
        boolean mayShare = isForTheCore && sent == items;
        ByteBuffer ownInput = mayShare && inputs.size() == 1 ? inputs.get(0).asStream(items, itemBytes) : null;
        ByteBuffer ownOutput = mayShare && outputs.size() == 1 ? outputs.get(0).asStream(items, itemBytes) : null;
        ByteBuffer input = ownInput != null ? ownInput : gather(inputs, items, sent, itemBytes);
        ByteBuffer output = ownOutput != null ? ownOutput : allocate(outputs.isEmpty() ? 0 : sent * itemBytes);
        if (isForTheCore) {
            hasUsedTheCore = true;
            engine.run(job, input, output);
        } else {
            new KernelModel(circuit.kernel()).run(job, input, output);
        }
        int at = 0;
        for (ArrayStrand strand : ownOutput == null ? outputs : List.<ArrayStrand>of()) {
            strand.announce(items, this);
            strand.scatter(output, at, items, itemBytes);
            at += strand.strand().bytes();
        }
    }

    private static ByteBuffer gather(List<ArrayStrand> strands, int items, int sent, int itemBytes) {
        ByteBuffer stream = allocate(sent * itemBytes);
        int at = 0;
        for (ArrayStrand strand : strands) {
            strand.gather(stream, at, items, itemBytes);
            at += strand.strand().bytes();
        }
        for (int item = items; item < sent; item++) {
            stream.put(item * itemBytes, stream, (items - 1) * itemBytes, itemBytes);
        }
        return stream;
    }

    static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
