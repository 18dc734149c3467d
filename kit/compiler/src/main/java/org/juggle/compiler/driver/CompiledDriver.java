package org.juggle.compiler.driver;

import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Forgetful;
import org.juggle.comodule.Region;
import org.juggle.comodule.SelfTest;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Interpreter;
import org.juggle.compiler.graph.Node;

/** What a generated driver extends. Each of its methods only hands its arguments to {@link #callCore}. */
public class CompiledDriver implements SelfTest, Forgetful {
    /** What the driver itself may spend in loops, for a call's tail. A call that needs more is faster in Java. */
    private static final long MOST_STEPS = 1 << 18;

    private final Program program;
    private final Engine engine;
    private @Nullable Object[] state = {};

    public CompiledDriver(Region region, Program program) {
        this(new CoreEngine(region, program), program);
    }

    public CompiledDriver(Engine engine, Program program) {
        this.engine = engine;
        this.program = program;
    }

    /** Runs the plan's call of this number. */
    public final @Nullable Object callCore(int method, @Nullable Object[] arguments) {
        program.fields.requireConstants();
        if (!Fields.isUsable(state) || Stream.of(arguments).anyMatch(this::isInTheState)) {
            throw new Declined("the session's objects are of other classes, or shared otherwise, than were compiled");
        }
        Plan.Call call = program.plan.calls().get(method);
        @Nullable Object[] next = state.clone();
        call.writes().forEach(place -> next[place] = next[place] == null ? null : Fields.copyOf(next[place]));
        @Nullable Object[] arrays = Arrays.copyOf(arguments, arguments.length + next.length);
        System.arraycopy(next, 0, arrays, arguments.length, next.length);
        long[] numbers = new long[arrays.length];
        for (int at = 0; at < arguments.length; at++) {
            Object argument = arguments[at];
            numbers[at] = argument == null || argument.getClass().isArray() ? 0 : Element.unbox(argument);
        }
        RunningCall running = new RunningCall(program.plan, engine, arguments);
        Interpreter interpreter = new Interpreter(call.graph(), running, MOST_STEPS);
        try {
            interpreter.run(numbers, arrays);
            if (!running.hasUsedTheCore() && !program.plan.circuits().isEmpty()) {
                throw new Declined("the call is too short to fill a beat of the core's stream");
            }
            state = next;
            Node result = call.graph().outputs.get(0);
            return call.result() == null
                    ? interpreter.array(result)
                    : call.result().box(interpreter.number(result));
        } finally {
            interpreter.clear();
        }
    }

    private boolean isInTheState(@Nullable Object argument) {
        return argument != null && argument.getClass().isArray() && isIn(state, argument);
    }

    private static boolean isIn(@Nullable Object[] parts, Object array) {
        return Stream.of(parts).anyMatch(part -> part == array || (part instanceof Object[] rows && isIn(rows, array)));
    }

    public final @Nullable Object[] exportCoreState() {
        return state;
    }

    public final void importCoreState(@Nullable Object[] saved) {
        state = saved;
    }

    @Override
    public final void selfTest() {
        for (int kernel = 0; kernel < program.plan.circuits().size(); kernel++) {
            KnownItems.test(kernel, program.plan.circuits().get(kernel), engine);
        }
    }

    @Override
    public final void forget() {
        state = new Object[0];
        if (engine instanceof CoreEngine core) {
            core.forget();
        }
    }
}
