package org.juggle.compiler.bytecode;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Table;
import org.objectweb.asm.Type;

/** Makes, reads, writes and copies arrays. Each operation happens only {@code when} its condition holds. */
final class ArrayAccess {
    private static final int LARGEST_TABLE = 4096;

    private final Execution run;
    private final IdentityHashMap<Object, Table> tables = new IdentityHashMap<>();

    ArrayAccess(Execution run) {
        this.run = run;
    }

    Value create(State state, String descriptor, Node length) {
        Builder builder = run.builder;
        Element element = Element.of(descriptor.substring(1));
        if (descriptor.matches("\\[+[FD]")) {
            throw run.floatingPoint();
        } else if (length.isConstant() && length.value <= Allocation.MOST_ELEMENTS) {
            run.giveUpIf(run.reached(state), builder.of(Op.LESS, length, 0));
            return run.allocate(state, descriptor, List.of(), (int) Math.max(0, length.value));
        } else if (builder.depth() > 0 || element == null) {
            throw run.refusal(
                    length.isConstant()
                            ? "this array is too long for a core"
                            : "this array's length depends on the data",
                    "Give it a fixed length of at most " + Allocation.MOST_ELEMENTS + ", or create it before the loop");
        }
        Node array = builder.effect(Op.NEW_ARRAY, element, List.of(run.reached(state), length));
        return new Value.InMemory(array, descriptor, builder.lengthOf(array), -1);
    }

    /** As {@code new int[a][b]}. */
    Value create(State state, String descriptor, List<Node> lengths) {
        Value array = create(state, descriptor, lengths.get(0));
        for (int row = 0; lengths.size() > 1 && row < lengths.get(0).value; row++) {
            Value inner = create(state, descriptor.substring(1), lengths.subList(1, lengths.size()));
            state.set(((Value.Local) array).cells(), row, inner);
        }
        return array;
    }

    /** 0 for null. */
    Node lengthOf(Value array) {
        Builder builder = run.builder;
        if (array instanceof Value.Choice choice) {
            return builder.select(choice.condition(), lengthOf(choice.then()), lengthOf(choice.otherwise()));
        } else if (array instanceof Value.InMemory memory) {
            return memory.length();
        } else if (array instanceof Value.Local local) {
            return builder.constant(local.cells().length());
        } else if (array instanceof Value.Constant constant) {
            return builder.constant(Array.getLength(constant.object()));
        } else if (array instanceof Value.Null) {
            return builder.constant(0);
        }
        throw run.cannotUse(array);
    }

    /** Null if no element can be there. */
    @Nullable
    Value load(State state, Node when, Value array, Node index) {
        Builder builder = run.builder;
        if (array instanceof Value.Choice choice) {
            Value then = load(state, builder.and(when, choice.condition()), choice.then(), index);
            Value otherwise =
                    load(state, builder.and(when, builder.not(choice.condition())), choice.otherwise(), index);
            return then == null
                    ? otherwise
                    : otherwise == null ? then : State.select(builder, choice.condition(), then, otherwise);
        } else if (array instanceof Value.InMemory memory && memory.place() < 0) {
            Element element = elementOf(memory);
            Node value = builder.effect(Op.LOAD, element, List.of(when, memory.array(), index));
            return Execution.scalar(value.named(memory.array().name()), element);
        } else if (array instanceof Value.InMemory row && isAlongAColumn(row, index)) {
            Node rows = row.array().operand(0);
            Node column = builder.onArrays(Op.COLUMN, List.of(rows, index)).named(rows.name() + "_" + index.value);
            return load(
                    state,
                    when,
                    new Value.InMemory(column, row.descriptor(), builder.lengthOf(column), row.place()),
                    row.array().operand(1));
        }
        Node isBeyond = builder.isBeyond(index, lengthOf(array));
        run.giveUpIf(when, isBeyond);
        if (isBeyond.is(1) || lengthOf(array).is(0)) {
            return null;
        } else if (array instanceof Value.InMemory memory) {
            return loadFromField(memory, index);
        }
        return array instanceof Value.Constant constant
                ? lookUp(constant, index)
                : pick(index, state.cellsOf(((Value.Local) array).cells()));
    }

    /** As in {@code keys[round][2]}. A core can look up in one array, but cannot pick among the JVM's. */
    private static boolean isAlongAColumn(Value.InMemory row, Node index) {
        return row.array().op == Op.ROW
                && row.array().depth > 0
                && index.isConstant()
                && !row.descriptor().startsWith("[[");
    }

    private static Element elementOf(Value.InMemory memory) {
        return requireNonNull(Element.of(memory.descriptor().substring(1)));
    }

    private Value loadFromField(Value.InMemory memory, Node index) {
        Builder builder = run.builder;
        String name = memory.array().name() + (index.isConstant() ? index.value : "");
        if (memory.descriptor().startsWith("[[")) {
            Node row = builder.onArrays(Op.ROW, List.of(memory.array(), index)).named(name + "_");
            return new Value.InMemory(row, memory.descriptor().substring(1), builder.lengthOf(row), memory.place());
        }
        return Execution.scalar(
                builder.read(elementOf(memory), memory.array(), index).named(name), elementOf(memory));
    }

    private Value lookUp(Value.Constant constant, Node index) {
        Object array = constant.object();
        if (array instanceof Object[] rows) {
            return pick(
                    index,
                    Stream.of(rows)
                            .map(row -> row == null ? Value.NULL : new Value.Constant(constant.path(), row))
                            .toList());
        }
        Element element =
                requireNonNull(Element.of(Type.getDescriptor(array.getClass().getComponentType())));
        Table table = tables.computeIfAbsent(
                array,
                first -> new Table(IntStream.range(0, Array.getLength(array))
                        .mapToObj(at -> element.get(array, at))
                        .toList()));
        Node entry = run.builder.lookup(table, index);
        if (entry.op == Op.LOOKUP && entry.table().size() > LARGEST_TABLE) {
            throw run.refusal("a core's table has at most " + LARGEST_TABLE + " entries", "Split it, or compute them");
        }
        return Execution.scalar(
                entry.named(constant.path().get(constant.path().size() - 1).field()), element);
    }

    private Value pick(Node index, List<Value> values) {
        Builder builder = run.builder;
        if (index.isConstant()) {
            return values.get((int) index.value);
        } else if (values.get(0) instanceof Value.Scalar first) {
            return new Value.Scalar(
                    builder.pick(index, values.stream().map(run::numberOf).toList()), first.isLong());
        }
        Value picked = values.get(0);
        for (int at = 1; at < values.size(); at++) {
            picked = State.select(builder, builder.of(Op.EQUAL, index, at), values.get(at), picked);
        }
        return picked;
    }

    void store(State state, Node when, Value array, Node index, Value value) {
        store(state, when, run.builder.constant(1), array, index, value);
    }

    /** A local array's cells belong to the state, which has its own condition; so they select only by {@code part}. */
    private void store(State state, Node when, Node part, Value array, Node index, Value value) {
        Builder builder = run.builder;
        Node happens = builder.and(when, part);
        if (array instanceof Value.Choice choice) {
            store(state, when, builder.and(part, choice.condition()), choice.then(), index, value);
            store(state, when, builder.and(part, builder.not(choice.condition())), choice.otherwise(), index, value);
        } else if (array instanceof Value.InMemory memory) {
            requireWritable(memory);
            Node narrowed = builder.narrow(elementOf(memory), run.numberOf(value));
            builder.effect(Op.STORE, elementOf(memory), List.of(happens, memory.array(), index, narrowed));
        } else if (array instanceof Value.Constant) {
            throw run.refusal(
                    "all sessions share this static array", "Make it a local array, or a field of the service");
        } else {
            run.giveUpIf(happens, builder.isBeyond(index, lengthOf(array)));
        }
        if (array instanceof Value.Local local) {
            storeInCells(state, part, local.cells(), index, value);
        }
    }

    private void requireWritable(Value.InMemory memory) {
        if (memory.place() >= 0) {
            throw run.lessons.write(memory.place());
        }
    }

    private void storeInCells(State state, Node part, Allocation allocation, Node index, Value value) {
        Builder builder = run.builder;
        Element element = Element.of(allocation.type.substring(1));
        Value stored =
                element == null ? value : Execution.scalar(builder.narrow(element, run.numberOf(value)), element);
        List<Value> cells = new ArrayList<>(state.cellsOf(allocation));
        for (long cell = Math.max(0, index.range.min());
                cell <= Math.min(cells.size() - 1, index.range.max());
                cell++) {
            Node isHit = builder.and(part, builder.of(Op.EQUAL, index, cell));
            Value next = State.select(builder, isHit, stored, cells.get((int) cell));
            if (next instanceof Value.Scalar scalar) {
                scalar.node().named(allocation.nameOf((int) cell));
            }
            cells.set((int) cell, next);
        }
        state.heap.put(allocation, cells);
    }

    /** As {@code System.arraycopy}. */
    void copy(State state, Value from, Node fromIndex, Value to, Node toIndex, Node count) {
        Builder builder = run.builder;
        Node when = run.reached(state);
        if (!descriptorOf(from).equals(descriptorOf(to))) {
            throw run.refusal("these arrays are of different types", "Copy between arrays of one type");
        }
        if (from instanceof Value.InMemory source && to instanceof Value.InMemory target && builder.depth() == 0) {
            requireWritable(target);
            builder.effect(Op.COPY, null, List.of(when, source.array(), fromIndex, target.array(), toIndex, count));
            return;
        }
        long most = Math.min(
                count.range.max(),
                Math.min(lengthOf(from).range.max(), lengthOf(to).range.max()));
        if (most > Allocation.MOST_ELEMENTS) {
            throw run.refusal(
                    "the length of this copy depends on the data",
                    "Copy a fixed number of elements, or before the loop");
        }
        run.giveUpIf(
                when,
                builder.or(
                        builder.of(Op.LESS, count, 0),
                        builder.or(exceeds(from, fromIndex, count), exceeds(to, toIndex, count))));
        List<@Nullable Value> values = new ArrayList<>();
        for (int at = 0; at < most; at++) {
            Node isCopied = builder.and(when, builder.of(Op.LESS, builder.constant(at), count));
            values.add(load(state, isCopied, from, builder.of(Op.ADD, Integer.SIZE, fromIndex, at)));
        }
        for (int at = 0; at < most; at++) {
            Value value = values.get(at);
            if (value != null) {
                Node isCopied = builder.of(Op.LESS, builder.constant(at), count);
                store(state, when, isCopied, to, builder.of(Op.ADD, Integer.SIZE, toIndex, at), value);
            }
        }
    }

    /** Where the count is known, the elements' own checks say it, and a kernel then needs no logic for it. */
    private Node exceeds(Value array, Node index, Node count) {
        Builder builder = run.builder;
        if (count.isConstant() && count.value > 0 && array instanceof Value.InMemory) {
            return builder.constant(0);
        }
        Node isPastTheEnd = builder.of(Op.LESS, lengthOf(array), builder.of(Op.ADD, index, count));
        return builder.or(run.isNull(array), builder.or(builder.of(Op.LESS, index, 0), isPastTheEnd));
    }

    String descriptorOf(Value array) {
        if (array instanceof Value.Choice choice) {
            return descriptorOf(choice.then() instanceof Value.Null ? choice.otherwise() : choice.then());
        } else if (array instanceof Value.InMemory memory) {
            return memory.descriptor();
        } else if (array instanceof Value.Local local) {
            return local.cells().type;
        } else if (array instanceof Value.Constant constant) {
            return Type.getDescriptor(constant.object().getClass());
        }
        throw run.refusal("this is no array", "Give it one");
    }

    /** What the method returns, as an array in the JVM's memory. */
    Node toMemory(State state, Value array, Element element) {
        if (isKept(array)) {
            throw run.refusal("the method returns an array that it keeps", "Return a clone of it");
        }
        return toMemory(state, run.builder.constant(1), array, element);
    }

    private static boolean isKept(Value array) {
        if (array instanceof Value.Choice choice) {
            return isKept(choice.then()) && isKept(choice.otherwise());
        }
        return array instanceof Value.InMemory memory
                ? memory.place() >= 0
                : array instanceof Value.Local local ? local.cells().isField() : !(array instanceof Value.Null);
    }

    /** Libraries return a shared empty array for an empty input. Such a call is left to Java. */
    private Node toMemory(State state, Node when, Value array, Element element) {
        Builder builder = run.builder;
        if (isKept(array)) {
            builder.giveUpIf(when);
            return toMemory(state, when, Value.NULL, element);
        } else if (array instanceof Value.Choice choice) {
            Node then = toMemory(state, builder.and(when, choice.condition()), choice.then(), element);
            Node otherwise =
                    toMemory(state, builder.and(when, builder.not(choice.condition())), choice.otherwise(), element);
            return builder.onArrays(Op.SELECT_ARRAY, List.of(choice.condition(), then, otherwise));
        } else if (array instanceof Value.InMemory memory) {
            return memory.array();
        } else if (array instanceof Value.Null) {
            return builder.effect(Op.NEW_ARRAY, element, List.of(builder.constant(0), builder.constant(0)));
        }
        List<Value> cells = state.cellsOf(((Value.Local) array).cells());
        Node made = builder.effect(Op.NEW_ARRAY, element, List.of(builder.constant(1), builder.constant(cells.size())));
        for (int at = 0; at < cells.size(); at++) {
            builder.effect(
                    Op.STORE,
                    element,
                    List.of(builder.constant(1), made, builder.constant(at), run.numberOf(cells.get(at))));
        }
        return made;
    }
}
