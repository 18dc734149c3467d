package org.juggle.compiler.bytecode;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.graph.Range;

/**
 * Makes a {@link Loop}. It first takes it that a round changes nothing, and runs the round again with a variable for
 * each cell that did change, until there is no more.
 */
final class RolledLoop {
    private static final Value CHANGING =
            new Value.Unusable("a reference that changes from one round of a loop to the next");
    private static final int PRECISE_TRIES = 3;

    /** How a round ends: with the state for the next, if there can be one, and those that leave the loop. */
    record Round(@Nullable State back, Map<Integer, State> exits) {}

    /** A cell of the heap, or a local variable if it has no owner. */
    private record Cell(@Nullable Allocation owner, int index) {
        Value in(State state) {
            return owner == null ? state.locals[index] : state.cellsOf(owner).get(index);
        }

        void set(State state, Value value) {
            if (owner == null) {
                state.locals[index] = value;
            } else {
                state.set(owner, index, value);
            }
        }
    }

    private final Execution run;
    private final Builder builder;
    private final Origin origin;
    private final int firstAge;
    private final IntFunction<String> localNames;
    private final Set<Cell> changing = new LinkedHashSet<>();
    /** Each variable's next value. */
    private final Map<Node, Node> nexts = new LinkedHashMap<>();
    /** For local arrays that trade places, as two rows of a table do: what stands for each in the next round. */
    private Map<Allocation, Allocation> successors = Map.of();

    RolledLoop(Execution run, Origin origin, int firstAge, IntFunction<String> localNames) {
        this.run = run;
        this.builder = run.builder;
        this.origin = origin;
        this.firstAge = firstAge;
        this.localNames = localNames;
    }

    /** Returns the states after the loop, by where they go. */
    Map<Integer, State> run(State entry, boolean isOnce, Function<State, Round> round) {
        Node isEntered = run.reached(entry);
        for (int tries = 0; ; tries++) {
            builder.at(origin);
            builder.open();
            State head = entry.copy(Conditions.ALWAYS);
            changing.forEach(cell -> cell.set(head, variableFor(cell, cell.in(entry))));
            Round end = round.apply(head.copy(Conditions.ALWAYS));
            builder.at(origin);
            if (end.back == null || !findChanges(head, end.back, tries >= PRECISE_TRIES)) {
                return close(entry.reached, isEntered, head, isOnce, end);
            }
            builder.discard();
        }
    }

    private Value variableFor(Cell cell, Value first) {
        if (!(first instanceof Value.Scalar scalar)) {
            return first instanceof Value.Unusable ? first : CHANGING;
        }
        Range range = cell.owner == null
                ? scalar.isLong() ? Range.LONG : Range.INT
                : requireNonNull(Element.of(cell.owner.descriptorOf(cell.index))).range;
        String name = cell.owner == null ? localNames.apply(cell.index) : cell.owner.nameOf(cell.index);
        return new Value.Scalar(builder.variable(scalar.node(), range).named(name), scalar.isLong());
    }

    private Value nextOf(Cell cell, State back) {
        return new Cell(cell.owner == null ? null : successors.getOrDefault(cell.owner, cell.owner), cell.index)
                .in(back);
    }

    /** Returns whether there are new ones. A change can creep through an array, so later tries take all of it. */
    private boolean findChanges(State head, State back, boolean takesWholeArrays) {
        int known = changing.size();
        successors = tradedArrays(head, back);
        for (int slot = 0; slot < head.locals.length; slot++) {
            boolean isTraded = head.locals[slot] instanceof Value.Local local && successors.containsKey(local.cells());
            if (!isTraded && !head.locals[slot].equals(back.locals[slot])) {
                changing.add(new Cell(null, slot));
            }
        }
        for (Allocation allocation : back.heap.keySet()) {
            if (allocation.isField() || head.heap.containsKey(allocation)) {
                List<Cell> cells = IntStream.range(0, allocation.length())
                        .mapToObj(at -> new Cell(allocation, at))
                        .toList();
                List<Cell> changed = cells.stream()
                        .filter(cell -> !cell.in(head).equals(nextOf(cell, back)))
                        .toList();
                changing.addAll(
                        takesWholeArrays && allocation.isArray() && !changing.containsAll(changed) ? cells : changed);
            }
        }
        return changing.size() > known;
    }

    /** Empty unless the locals' arrays trade places one for one, and nothing else can refer to them. */
    private Map<Allocation, Allocation> tradedArrays(State head, State back) {
        Map<Allocation, Allocation> traded = new HashMap<>();
        for (int slot = 0; slot < head.locals.length; slot++) {
            if (head.locals[slot] instanceof Value.Local before && back.locals[slot] instanceof Value.Local after) {
                Allocation earlier = traded.put(before.cells(), after.cells());
                if (earlier != null && earlier != after.cells()) {
                    return Map.of();
                }
            } else if (head.locals[slot] instanceof Value.Local || head.locals[slot] instanceof Value.Choice) {
                return Map.of();
            }
        }
        boolean isOneForOne = new HashSet<>(traded.values()).size() == traded.size();
        traded.entrySet().removeIf(pair -> pair.getKey() == pair.getValue());
        boolean areAlike = traded.entrySet().stream()
                .allMatch(pair -> pair.getKey().type.matches("\\[.")
                        && pair.getKey().type.equals(pair.getValue().type)
                        && pair.getKey().length() == pair.getValue().length()
                        && Math.min(pair.getKey().age, pair.getValue().age) >= firstAge);
        boolean areUnshared = traded.isEmpty()
                || Stream.concat(back.heap.values().stream().flatMap(List::stream), back.stack.stream())
                        .noneMatch(value -> value instanceof Value.Choice
                                || (value instanceof Value.Local local
                                        && (traded.containsKey(local.cells()) || traded.containsValue(local.cells()))));
        return isOneForOne && areAlike && areUnshared ? traded : Map.of();
    }

    private Map<Integer, State> close(
            Conditions.Condition entered, Node isEntered, State head, boolean isOnce, Round end) {
        for (Cell cell : changing) {
            if (cell.in(head) instanceof Value.Scalar variable) {
                // A slot that a later scope has reused holds nothing that the next round reads.
                Value next = end.back == null ? variable : nextOf(cell, end.back);
                boolean isAlike = next instanceof Value.Scalar scalar && scalar.isLong() == variable.isLong();
                nexts.put(variable.node(), run.numberOf(isAlike ? next : variable));
            }
        }
        Node again = end.back == null || isOnce ? builder.constant(0) : run.reached(end.back);
        Conditions conditions = run.conditions;
        Conditions.Condition anyExit =
                end.exits.values().stream().map(exit -> exit.reached).reduce(Conditions.NEVER, conditions::or);
        Map<Node, Node> carriers = new HashMap<>();
        nexts.forEach((variable, next) -> carriers.putIfAbsent(next, variable));
        UnaryOperator<Node> carry = node -> {
            if (node.depth == builder.depth()) {
                nexts.put(carriers.computeIfAbsent(node, first -> carrierOf(node)), node);
            }
            return node;
        };
        Map<Integer, Node> taken = new TreeMap<>();
        end.exits.forEach((target, exit) -> {
            taken.put(target, carry.apply(conditions.toNode(conditions.within(exit.reached, anyExit))));
            exit.replaceAll(value -> replaceNodes(value, carry));
        });
        Node loop = builder.close(isEntered, nexts, again, isOnce ? 1 : 0);
        UnaryOperator<Node> after =
                node -> node.depth > builder.depth() ? builder.result(loop, requireNonNull(carriers.get(node))) : node;
        Conditions.Condition left = entered;
        int remaining = taken.size();
        for (Map.Entry<Integer, Node> way : taken.entrySet()) {
            State exit = requireNonNull(end.exits.get(way.getKey()));
            exit.reached = --remaining == 0 ? left : conditions.and(left, conditions.of(after.apply(way.getValue())));
            left = conditions.and(left, conditions.not(exit.reached));
            exit.replaceAll(value -> replaceNodes(value, after));
        }
        end.exits.values().removeIf(exit -> exit.reached == Conditions.NEVER);
        return end.exits;
    }

    /** A variable that only takes a value out of the loop. */
    private Node carrierOf(Node value) {
        Node zero = builder.constant(0);
        return builder.variable(zero, value.range.union(zero.range)).named(value.name());
    }

    private Value replaceNodes(Value value, UnaryOperator<Node> change) {
        if (value instanceof Value.Scalar scalar) {
            return new Value.Scalar(change.apply(scalar.node()), scalar.isLong());
        } else if (value instanceof Value.Choice choice) {
            return new Value.Choice(
                    change.apply(choice.condition()),
                    replaceNodes(choice.then(), change),
                    replaceNodes(choice.otherwise(), change));
        }
        return value instanceof Value.InMemory memory && memory.array().depth > 0 ? CHANGING : value;
    }
}
