package org.juggle.compiler.bytecode;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.graph.Origin;

/** One call of a method: it follows all ways through the bytecode at once, and merges them where they meet. */
final class Activation {
    /** Of a loop that touches no array, or lies within a kernel. */
    private static final int MOST_ROUNDS = 1024;
    /** That one loop may be unrolled to. */
    private static final int MOST_NODES = 20_000;

    private final Execution run;
    private final Code code;
    private final @Nullable Origin caller;
    private final ControlFlow flow;
    private final Instructions instructions;
    /** Only its own locals, and what they lead to, can refer to what is made from this age on. */
    private final int firstAge;

    /** The states that leave a part of the method, by where they go. */
    private static final class Ways {
        final Map<Integer, State> states = new TreeMap<>();
        /** Whether a branch that may leave the loop had a constant condition. */
        boolean isDecided;
    }

    Activation(Execution run, Code code, @Nullable Origin caller) {
        this.run = run;
        this.code = code;
        this.caller = caller;
        this.flow = code.flow(caller != null ? caller : code.origin());
        this.instructions = new Instructions(run, code);
        this.firstAge = run.age();
    }

    /** Returns the caller's state afterwards, with the result on its stack, or null if it always throws. */
    @Nullable
    State call(State callers, List<Value> arguments) {
        if (!flow.canReturnFrom(0)) {
            run.builder.giveUpIf(run.reached(callers));
            return null;
        }
        Value[] locals = new Value[code.method.maxLocals];
        Arrays.fill(locals, Value.UNSET);
        int slot = 0;
        for (Value argument : arguments) {
            locals[slot] = Instructions.named(
                    argument instanceof Value.Comparison ? Execution.integer(run.numberOf(argument)) : argument,
                    code.nameOf(slot, 0));
            slot += argument instanceof Value.Scalar scalar && scalar.isLong() ? 2 : 1;
        }
        State end = walk(null, 0, new State(callers.reached, locals, new ArrayList<>(), callers.heap))
                .states
                .get(ControlFlow.END);
        if (end == null) {
            return null;
        }
        callers.stack.addAll(end.stack);
        return new State(callers.reached, callers.locals, callers.stack, end.heap);
    }

    /** Through one round of a loop, or through the whole method. */
    private Ways walk(ControlFlow.@Nullable Cycle cycle, int start, State state) {
        Ways leaving = new Ways();
        TreeMap<Integer, State> due = new TreeMap<>(flow.order());
        due.put(start, state);
        while (!due.isEmpty()) {
            Map.Entry<Integer, State> first = due.pollFirstEntry();
            int at = first.getKey();
            ControlFlow.Cycle inner = flow.cycleAt(at);
            Map<Integer, State> next =
                    inner == null || inner.equals(cycle) ? step(at, first.getValue()) : loop(inner, first.getValue());
            leaving.isDecided |= cycle != null && next.size() == 1 && flow.mayLeave(cycle, at);
            next.forEach((target, following) -> {
                boolean leaves =
                        cycle == null ? target == ControlFlow.END : target == cycle.header() || !cycle.has(target);
                add(leaves ? leaving.states : due, target, following);
            });
        }
        return leaving;
    }

    private Map<Integer, State> step(int at, State state) {
        run.builder.at(code.originAt(at, caller));
        run.lessons.countInstruction(run.builder.origin(), run.builder.size());
        return instructions.execute(at, state);
    }

    private void add(Map<Integer, State> states, int target, State state) {
        states.merge(target, state, (earlier, later) -> earlier.merge(later, run.conditions, run.builder));
    }

    private Map<Integer, State> loop(ControlFlow.Cycle cycle, State state) {
        Choices.Site site = new Choices.Site(code, cycle.header());
        List<Choices.Site> path =
                Stream.concat(run.callers.stream(), Stream.of(site)).toList();
        boolean isShared = run.builder.depth() > 0 && run.choices.shared().contains(site);
        return isShared || run.lessons.isRolled(path) ? roll(cycle, state) : unroll(cycle, state, path);
    }

    private Map<Integer, State> unroll(ControlFlow.Cycle cycle, State first, List<Choices.Site> path) {
        Map<Integer, State> exits = new TreeMap<>();
        int nodes = run.builder.size();
        int accesses = run.builder.accesses();
        int rounds = 0;
        for (State state = first; state != null; rounds++) {
            Ways ways = walk(cycle, cycle.header(), state);
            state = ways.states.remove(cycle.header());
            ways.states.forEach((target, exit) -> add(exits, target, exit));
            boolean mayStream = run.builder.depth() == 0 && run.builder.accesses() > accesses;
            boolean isTooLong = rounds >= (mayStream ? run.choices.mostUnrolled() : MOST_ROUNDS)
                    || run.builder.size() - nodes > MOST_NODES;
            if (state != null && (!ways.isDecided || isTooLong)) {
                throw run.lessons.roll(path);
            }
        }
        if (run.builder.depth() > 0 && rounds > 2) {
            run.unrolled.merge(path.get(path.size() - 1), run.builder.size() - nodes, Integer::sum);
        }
        return exits;
    }

    /** A test at the top runs once before the loop, and then at the end of each round. */
    private Map<Integer, State> roll(ControlFlow.Cycle cycle, State first) {
        Map<Integer, State> exits = new TreeMap<>();
        State entry = test(cycle, first, exits);
        if (entry != null) {
            Origin origin = code.originAt(
                    Math.max(cycle.test(), cycle.afterTest() == cycle.header() ? cycle.header() + 1 : 0), caller);
            new RolledLoop(run, origin, firstAge, slot -> code.nameOf(slot, cycle.header()))
                    .run(withoutStaleArrays(entry, cycle.afterTest()), false, head -> {
                        Map<Integer, State> ways = walk(cycle, cycle.afterTest(), head).states;
                        State back = ways.remove(cycle.header());
                        return new RolledLoop.Round(back == null ? null : test(cycle, back, ways), ways);
                    })
                    .forEach((target, exit) -> add(exits, target, exit));
        }
        return exits;
    }

    /** What an earlier scope has left in a slot would look like one more array that trades places. */
    private State withoutStaleArrays(State state, int at) {
        State fresh = state.copy(state.reached);
        for (int slot = 0; slot < fresh.locals.length; slot++) {
            boolean isOwn = fresh.locals[slot] instanceof Value.Local || fresh.locals[slot] instanceof Value.Choice;
            if (isOwn && !flow.mayReadReference(at, slot)) {
                fresh.locals[slot] = Value.UNSET;
            }
        }
        return fresh;
    }

    /** Returns the state that stays in the loop. */
    private @Nullable State test(ControlFlow.Cycle cycle, State atHeader, Map<Integer, State> exits) {
        State state = atHeader;
        for (int at = cycle.header(); state != null && at != cycle.afterTest(); ) {
            Map<Integer, State> next = step(at, state);
            state = null;
            for (Map.Entry<Integer, State> way : next.entrySet()) {
                if (cycle.has(way.getKey())) {
                    at = way.getKey();
                    state = way.getValue();
                } else {
                    add(exits, way.getKey(), way.getValue());
                }
            }
        }
        return state;
    }
}
