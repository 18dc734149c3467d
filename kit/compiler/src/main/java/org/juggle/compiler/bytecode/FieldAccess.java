package org.juggle.compiler.bytecode;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.driver.Plan;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;

/** Reads and writes fields: of the session, of objects that the method makes, and static ones. */
final class FieldAccess {
    private final Execution run;
    private final Session session;
    private final int arguments;
    /** By place, the numbers and the arrays that are written to. They are read once, and put back at the end. */
    private final Map<Integer, Allocation> cells = new TreeMap<>();

    private final Map<Integer, Value> arrays = new HashMap<>();

    FieldAccess(Execution run, Session session, int arguments) {
        this.run = run;
        this.session = session;
        this.arguments = arguments;
    }

    /** Returns false if it always throws. */
    boolean execute(FieldInsnNode use, State state) {
        Classes.Member member = run.classes.field(use, run.builder.origin());
        if (use.desc.matches("\\[*[FD]")) {
            throw run.floatingPoint();
        } else if (use.getOpcode() == Opcodes.PUTSTATIC) {
            throw run.refusal("all sessions share the static field " + use.name, "Make it a field of the service");
        } else if (use.getOpcode() == Opcodes.GETSTATIC) {
            // An assertion that fails leaves the call to Java, which knows whether assertions are on.
            boolean isAssertion = use.name.equals("$assertionsDisabled");
            state.push(isAssertion ? Execution.integer(run.builder.constant(0)) : constant(List.of(), member));
            return true;
        }
        Value value = use.getOpcode() == Opcodes.PUTFIELD ? state.pop() : null;
        Value holder = run.dereference(state.pop(), run.reached(state));
        if (holder != null && value != null) {
            put(holder, member, value, state);
        } else if (holder != null) {
            state.push(get(holder, member, state));
        }
        return holder != null;
    }

    private static List<Plan.Step> pathTo(List<Plan.Step> holder, Classes.Member member) {
        return Stream.concat(holder.stream(), Stream.of(member.step())).toList();
    }

    private Value constant(List<Plan.Step> holder, Classes.Member member) {
        List<Plan.Step> path = pathTo(holder, member);
        Object value = session.constantAt(path, run.builder.origin());
        Element element = Element.of(member.field().desc);
        if (value == null) {
            return Value.NULL;
        }
        return element != null
                ? Execution.scalar(run.builder.constant(Element.unbox(value)), element)
                : new Value.Constant(path, value);
    }

    private Value get(Value holder, Classes.Member member, State state) {
        if (holder instanceof Value.Local local) {
            return state.cellsOf(local.cells()).get(local.cells().fields.indexOf(member));
        } else if (holder instanceof Value.Constant constant) {
            return constant(constant.path(), member);
        }
        List<Plan.Step> path = pathTo(((Value.Held) holder).path(), member);
        String descriptor = member.field().desc;
        Object sample = session.read(path, run.builder.origin());
        if (descriptor.matches("\\[+[ZBSCIJ]")) {
            int place = session.placeOf(path);
            return arrays.computeIfAbsent(place, first -> array(place, member, sample));
        } else if (Element.of(descriptor) != null) {
            return state.cellsOf(number(path, member)).get(0);
        } else if (sample == null || descriptor.startsWith("[")) {
            throw run.refusal(
                    "the field " + member.field().name
                            + (sample == null ? " is null in a new service" : " is an array of objects"),
                    "Give each object a field of its own, and create it in the constructor");
        }
        return session.hold(path, sample);
    }

    private void put(Value holder, Classes.Member member, Value value, State state) {
        Element element = Element.of(member.field().desc);
        Value stored = element == null
                ? value
                : Execution.scalar(
                        run.builder.narrow(element, run.numberOf(value)).named(member.field().name), element);
        if (holder instanceof Value.Local local) {
            state.set(local.cells(), local.cells().fields.indexOf(member), stored);
        } else if (holder instanceof Value.Held held && element != null) {
            state.set(number(pathTo(held.path(), member), member), 0, stored);
        } else {
            throw run.refusal(
                    holder instanceof Value.Held
                            ? "a core cannot put another object into the field " + member.field().name
                            : "all sessions share the object that has the field " + member.field().name,
                    "Change only numbers, and elements of arrays, that belong to the service");
        }
    }

    private Node inputOf(int place) {
        return run.builder.input(arguments + place, Range.LONG);
    }

    private static boolean isFinal(Classes.Member member) {
        return (member.field().access & Opcodes.ACC_FINAL) != 0;
    }

    private Allocation number(List<Plan.Step> path, Classes.Member member) {
        int place = session.placeOf(path);
        return cells.computeIfAbsent(place, first -> {
            Allocation own = cellsAt(place, "[" + member.field().desc, 1, member);
            if (!isFinal(member)) {
                return own;
            }
            long sample = Element.unbox(requireNonNull(session.read(path, run.builder.origin())));
            run.builder.assume(run.builder.of(Op.EQUAL, run.numberOf(own.initial.get(0)), sample));
            Value known = new Value.Scalar(
                    run.builder.constant(sample), member.field().desc.equals("J"));
            return new Allocation(own.type, List.of(), List.of(known), -1);
        });
    }

    private Value array(int place, Classes.Member member, @Nullable Object sample) {
        Builder builder = run.builder;
        Node array = inputOf(place).named(member.field().name);
        Node length = builder.lengthOf(array);
        boolean isWritten = run.lessons.isWritten(place);
        if (sample != null && (isWritten || isFinal(member))) {
            builder.assume(builder.of(Op.EQUAL, length, Array.getLength(sample)));
            length = builder.constant(Array.getLength(sample));
        }
        if (!isWritten) {
            return new Value.InMemory(array, member.field().desc, length, place);
        } else if (sample == null
                || length.value > Allocation.MOST_ELEMENTS
                || member.field().desc.length() > 2) {
            throw run.refusal(
                    "the core would have to keep the array " + member.field().name
                            + " in registers, as it is written to",
                    "Create it in the constructor, with one dimension and at most " + Allocation.MOST_ELEMENTS
                            + " elements");
        }
        cells.put(place, cellsAt(place, member.field().desc, (int) length.value, member));
        return new Value.Local(requireNonNull(cells.get(place)));
    }

    private Allocation cellsAt(int place, String type, int length, Classes.Member member) {
        Element element = requireNonNull(Element.of(type.substring(1)));
        List<Value> initial = new ArrayList<>();
        for (int cell = 0; cell < length; cell++) {
            Node value = run.builder.read(element, inputOf(place), run.builder.constant(cell));
            initial.add(Execution.scalar(value.named(member.field().name + (length == 1 ? "" : cell)), element));
        }
        return new Allocation(type, List.of(), initial, -1).named(member.field().name);
    }

    /** At the method's end. Returns the places that may have changed. */
    List<Integer> putBack(State state) {
        Set<Integer> changed = new TreeSet<>();
        Builder builder = run.builder;
        cells.forEach((place, allocation) -> {
            for (int cell = 0; cell < allocation.length(); cell++) {
                Value value = state.cellsOf(allocation).get(cell);
                if (!value.equals(allocation.initial.get(cell))) {
                    changed.add(place);
                    builder.effect(
                            Op.STORE,
                            Element.of(allocation.descriptorOf(cell)),
                            List.of(builder.constant(1), inputOf(place), builder.constant(cell), run.numberOf(value)));
                }
            }
        });
        return List.copyOf(changed);
    }
}
