package org.juggle.compiler.graph;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Declined;

/** Runs a graph. This defines what each pass must keep, and it is how a driver does its part of a call. */
public final class Interpreter {
    /** What a graph needs from outside. */
    public interface Surroundings {
        /** Runs an {@link Op#OFFLOAD}, and returns the state that it leaves. */
        long[] offload(Node node, Interpreter values);

        void beforeWriting(Object array, int from, int count);

        /** Is shown each number that is computed. */
        default void observe(Node node, long value) {}
    }

    /** Beyond this, Java is better placed to report that the heap is full. */
    private static final int LONGEST_ARRAY = 1 << 28;

    private final long[] numbers;
    private final @Nullable Object[] objects;
    private final Graph graph;
    private final Surroundings surroundings;
    private final long mostSteps;
    private long steps;
    private long[] inputNumbers = {};
    private @Nullable Object[] inputArrays = {};

    /** It gives up once loops have taken {@code mostSteps} operations in a run, or since the last offload. */
    public Interpreter(Graph graph, Surroundings surroundings, long mostSteps) {
        this.graph = graph;
        this.surroundings = surroundings;
        this.mostSteps = mostSteps;
        this.numbers = new long[graph.size];
        this.objects = new Object[graph.size];
    }

    /**
     * Input {@code n} is in either array at {@code n}.
     *
     * @throws Declined if the graph gives up
     */
    public void run(long[] givenNumbers, @Nullable Object[] givenArrays) {
        inputNumbers = givenNumbers;
        inputArrays = givenArrays;
        steps = 0;
        run(graph.body);
    }

    public long number(Node node) {
        return numbers[node.id];
    }

    public @Nullable Object array(Node node) {
        return objects[node.id];
    }

    /** Erases what it has computed, which may hold keys. */
    public void clear() {
        Arrays.fill(numbers, 0);
        Arrays.fill(objects, null);
    }

    public static int lengthOf(@Nullable Object array) {
        return array == null ? 0 : Array.getLength(array);
    }

    /** For a node whose operation {@link Op#isArithmetic}. */
    public static long compute(Node.Form form, ToLongFunction<Node> values) {
        List<Node> operands = form.operands();
        long first = values.applyAsLong(operands.get(0));
        return switch (form.op()) {
            case WRAP -> Op.wrap(form.bits(), first);
            case SELECT -> values.applyAsLong(operands.get(first != 0 ? 1 : 2));
            case LOOKUP -> ((Table) requireNonNull(form.detail())).get(first);
            default -> form.op().apply(form.bits(), first, values.applyAsLong(operands.get(1)));
        };
    }

    private void run(List<Node> nodes) {
        for (Node node : nodes) {
            if (node.op.keepsItsPlace()) {
                perform(node);
            } else {
                set(node, node.op.isArithmetic() ? compute(node.form(), this::number) : evaluate(node));
            }
        }
    }

    private void set(Node node, long value) {
        numbers[node.id] = value;
        surroundings.observe(node, value);
    }

    private long number(Node node, int operand) {
        return numbers[node.operand(operand).id];
    }

    private @Nullable Object array(Node node, int operand) {
        return objects[node.operand(operand).id];
    }

    private long evaluate(Node node) {
        return switch (node.op) {
            case CONSTANT -> node.value;
            case INPUT -> {
                objects[node.id] = inputArrays[(int) node.value];
                yield inputNumbers[(int) node.value];
            }
            case RESULT -> ((long[]) requireNonNull(array(node, 0)))[(int) node.value];
            case READ ->
                holds(array(node, 0), number(node, 1), 1)
                        ? node.element().get(requireNonNull(array(node, 0)), (int) number(node, 1))
                        : 0;
            case LENGTH -> lengthOf(array(node, 0));
            case IS_NULL -> array(node, 0) == null ? 1 : 0;
            case SAME_ARRAY -> array(node, 0) == array(node, 1) ? 1 : 0;
            case ROW -> {
                boolean exists = holds(array(node, 0), number(node, 1), 1);
                objects[node.id] = exists ? ((Object[]) requireNonNull(array(node, 0)))[(int) number(node, 1)] : null;
                yield 0;
            }
            case COLUMN -> {
                objects[node.id] = column((Object[]) array(node, 0), (int) number(node, 1));
                yield 0;
            }
            case SELECT_ARRAY -> {
                objects[node.id] = array(node, number(node, 0) != 0 ? 1 : 2);
                yield 0;
            }
            default -> throw new IllegalStateException("no value for " + node);
        };
    }

    /** It also ends before a row that the call knows by another name, and so may change. */
    private @Nullable Object column(@Nullable Object @Nullable [] rows, int index) {
        if (rows == null) {
            return null;
        }
        int count = 0;
        while (count < rows.length
                && holds(rows[count], index, 1)
                && !Arrays.asList(inputArrays).contains(rows[count])) {
            count++;
        }
        Object column = Array.newInstance(rows.getClass().getComponentType().getComponentType(), count);
        for (int row = 0; row < count; row++) {
            System.arraycopy(requireNonNull(rows[row]), index, column, row, 1);
        }
        return column;
    }

    private static boolean holds(@Nullable Object array, long from, long count) {
        return array != null && from >= 0 && count >= 0 && from + count <= lengthOf(array);
    }

    private void perform(Node node) {
        boolean happens = number(node, 0) != 0;
        switch (node.op) {
            case LOOP -> repeat(node, happens);
            case OFFLOAD -> {
                objects[node.id] = surroundings.offload(node, this);
                steps = happens ? 0 : steps;
            }
            case NEW_ARRAY -> {
                require(!happens || (number(node, 1) >= 0 && number(node, 1) <= LONGEST_ARRAY), node);
                objects[node.id] = happens ? Array.newInstance(node.element().type, (int) number(node, 1)) : null;
            }
            case LOAD -> set(node, happens ? node.element().get(checked(node, 1, 1), (int) number(node, 2)) : 0);
            default -> {
                if (happens) {
                    change(node);
                }
            }
        }
    }

    private void change(Node node) {
        require(node.op != Op.GIVE_UP, node);
        int count = node.op == Op.STORE ? 1 : (int) number(node, 5);
        int target = node.op == Op.STORE ? 1 : 3;
        Object array = checked(node, target, count);
        int from = (int) number(node, target + 1);
        surroundings.beforeWriting(array, from, count);
        if (node.op == Op.STORE) {
            node.element().set(array, from, number(node, 3));
        } else {
            System.arraycopy(checked(node, 1, count), (int) number(node, 2), array, from, count);
        }
    }

    /** The array at an operand, whose index is the next. */
    private Object checked(Node node, int operand, long count) {
        require(holds(array(node, operand), number(node, operand + 1), count), node);
        return requireNonNull(array(node, operand));
    }

    private static void require(boolean holds, Node node) {
        if (!holds) {
            throw new Declined(node.origin + " may throw an exception, or meets a case that the core was not made for");
        }
    }

    private void repeat(Node node, boolean isEntered) {
        Loop loop = node.loop();
        long[] values = loop.variables().stream()
                .mapToLong(variable -> number(variable, 0))
                .toArray();
        for (boolean again = isEntered; again; again = number(loop.again()) != 0) {
            steps += loop.body().size() + 1;
            if (steps > mostSteps) {
                throw new Declined("the loop at " + node.origin + " runs for too long");
            }
            for (int at = 0; at < values.length; at++) {
                set(loop.variables().get(at), values[at]);
            }
            run(loop.body());
            Arrays.setAll(values, at -> number(loop.nexts().get(at)));
        }
        objects[node.id] = values;
    }
}
