package org.juggle.compiler.bytecode;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.driver.Plan;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;
import org.juggle.compiler.refusal.Refusal;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * A method as a graph.
 *
 * @param unrolled the nodes that each loop within a kernel has been unrolled to
 */
public record Translation(Plan.Call call, Map<Choices.Site, Integer> unrolled) {
    public static Translation of(Code code, Session session, Choices choices) {
        requirePlainTypes(code);
        Lessons lessons = new Lessons();
        while (true) {
            try {
                return run(
                        code,
                        new Execution(session, Type.getArgumentTypes(code.method.desc).length, choices, lessons),
                        session);
            } catch (Lessons.Restart wiser) {
                lessons.countInstruction(code.origin(), 0);
            }
        }
    }

    /** Whether it takes or returns an array. */
    public static boolean hasArrays(Code code) {
        return code.method.desc.contains("[");
    }

    private static void requirePlainTypes(Code code) {
        Stream.concat(
                        Stream.of(Type.getArgumentTypes(code.method.desc)),
                        Stream.of(Type.getReturnType(code.method.desc)))
                .filter(type -> !type.getDescriptor().matches("V|\\[?[ZBSCIJ]"))
                .forEach(type -> {
                    boolean isFloating = type.getDescriptor().matches("\\[*[FD]");
                    throw new Refusal(
                            code.origin(),
                            code.label() + " takes or returns a " + type.getClassName()
                                    + (isFloating ? ", and a core has no floating point" : ""),
                            "Use integers and arrays of one dimension" + (isFloating ? ", as fixed point" : ""));
                });
    }

    private static Translation run(Code code, Execution run, Session session) {
        Builder builder = run.builder;
        builder.at(code.origin());
        State start = new State(Conditions.ALWAYS, new Value[0], new ArrayList<>(), new LinkedHashMap<>());
        List<Value> arguments = new ArrayList<>();
        if (!code.has(Opcodes.ACC_STATIC)) {
            arguments.add(new Value.Held(List.of(), requireNonNull(session.specimen)));
        }
        Type[] types = Type.getArgumentTypes(code.method.desc);
        for (int at = 0; at < types.length; at++) {
            Element element = Element.of(types[at].getDescriptor());
            Node input = builder.input(at, element == null ? Range.LONG : element.range);
            arguments.add(
                    element != null
                            ? Execution.scalar(input, element)
                            : new Value.InMemory(input, types[at].getDescriptor(), builder.lengthOf(input), -1));
        }
        State end = run.choices.isOneItem()
                ? asOneItem(code, run, start, arguments)
                : new Activation(run, code, null).call(start, arguments);
        if (end == null) {
            throw new Refusal(
                    code.origin(), code.label() + " always throws an exception, or never ends", "Let it return");
        }
        builder.at(code.origin());
        List<Integer> writes = run.fields.putBack(end);
        String result = Type.getReturnType(code.method.desc).getDescriptor();
        Element element = Element.of(result.replace("[", ""));
        Node output;
        if (result.startsWith("[")) {
            output = run.arrays.toMemory(end, end.pop(), requireNonNull(element));
        } else {
            output = element == null ? builder.constant(0) : builder.narrow(element, run.pop(end));
        }
        Plan.Call call =
                new Plan.Call(builder.finish(List.of(output)), result.startsWith("[") ? null : element, writes);
        return new Translation(call, run.unrolled);
    }

    /**
     * Wraps the method in a loop of one round, over arrays of one element for its numbers. Beside arrays, an int is
     * more likely an offset, which must be known before the loop.
     */
    private static @Nullable State asOneItem(Code code, Execution run, State start, List<Value> arguments) {
        Builder builder = run.builder;
        Node zero = builder.constant(0);
        Node always = builder.constant(1);
        Function<Element, Value> newBox = element -> new Value.InMemory(
                builder.effect(Op.NEW_ARRAY, element, List.of(always, always)),
                "[" + Type.getDescriptor(element.type),
                always,
                -1);
        Type[] types = Type.getArgumentTypes(code.method.desc);
        Map<Integer, Value> boxes = new TreeMap<>();
        for (int at = 0; at < types.length; at++) {
            Element element = Element.of(types[at].getDescriptor());
            int argument = at + arguments.size() - types.length;
            if (element != null
                    && (element != Element.INT || Stream.of(types).noneMatch(type -> type.getSort() == Type.ARRAY))) {
                boxes.put(argument, newBox.apply(element));
                run.arrays.store(start, always, requireNonNull(boxes.get(argument)), zero, arguments.get(argument));
            }
        }
        Element resultType = Element.of(Type.getReturnType(code.method.desc).getDescriptor());
        Value result = resultType == null ? null : newBox.apply(resultType);
        State end = new RolledLoop(run, code.origin(), 0, slot -> "")
                .run(start, true, head -> {
                    List<Value> unboxed = new ArrayList<>(arguments);
                    boxes.forEach(
                            (at, box) -> unboxed.set(at, requireNonNull(run.arrays.load(head, always, box, zero))));
                    State after = new Activation(run, code, null).call(head, unboxed);
                    if (after != null && result != null) {
                        run.arrays.store(after, always, result, zero, after.pop());
                    }
                    return new RolledLoop.Round(
                            after, new TreeMap<>(after == null ? Map.of() : Map.of(0, after.copy(after.reached))));
                })
                .get(0);
        if (end != null && result != null) {
            end.push(requireNonNull(run.arrays.load(end, always, result, zero)));
        }
        return end;
    }
}
