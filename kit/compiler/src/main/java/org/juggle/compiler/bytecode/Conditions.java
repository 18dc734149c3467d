package org.juggle.compiler.bytecode;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.refusal.Refusal;

/**
 * The conditions under which instructions run, as binary decision diagrams. So the two sides of any branch add up to
 * exactly what came before it, and a merge selects by no more than tells its sides apart.
 */
final class Conditions {
    static final Condition NEVER = new Condition(-1, null, null);
    static final Condition ALWAYS = new Condition(-1, null, null);
    private static final int MOST_DECISIONS = 1_000_000;

    /** A decision on one comparison. Equal conditions are one object. */
    static final class Condition {
        private final int level;
        private final @Nullable Condition ifNot;
        private final @Nullable Condition ifSo;

        private Condition(int level, @Nullable Condition ifNot, @Nullable Condition ifSo) {
            this.level = level;
            this.ifNot = ifNot;
            this.ifSo = ifSo;
        }

        private Condition given(int decided, boolean holds) {
            return level != decided ? this : requireNonNull(holds ? ifSo : ifNot);
        }
    }

    private final Builder builder;
    /** The newest is decided first, so that a longer condition shares the nodes of the shorter. */
    private final List<Node> comparisons = new ArrayList<>();

    private final Map<Node, Condition> ofNodes = new HashMap<>();
    private final Map<Condition, Node> nodes = new HashMap<>();
    private final Map<List<Object>, Condition> decisions = new HashMap<>();
    private final Map<List<Condition>, Condition> results = new HashMap<>();

    Conditions(Builder builder) {
        this.builder = builder;
    }

    Condition of(Node condition) {
        if (condition.isConstant()) {
            return condition.is(0) ? NEVER : ALWAYS;
        } else if (Builder.isNegation(condition)) {
            return not(of(condition.operand(0)));
        }
        return ofNodes.computeIfAbsent(condition, first -> {
            comparisons.add(condition);
            return decision(comparisons.size() - 1, NEVER, ALWAYS);
        });
    }

    private Condition decision(int level, Condition ifNot, Condition ifSo) {
        if (results.size() > MOST_DECISIONS) {
            throw new Refusal(builder.origin(), "the branches that lead here are too tangled", "Simplify them");
        }
        return ifNot == ifSo
                ? ifSo
                : decisions.computeIfAbsent(List.of(level, ifNot, ifSo), first -> new Condition(level, ifNot, ifSo));
    }

    Condition not(Condition condition) {
        return choose(condition, NEVER, ALWAYS);
    }

    Condition and(Condition left, Condition right) {
        return choose(left, right, NEVER);
    }

    Condition or(Condition left, Condition right) {
        return choose(left, ALWAYS, right);
    }

    private Condition choose(Condition test, Condition then, Condition otherwise) {
        if (test.level < 0 || then == otherwise) {
            return test == NEVER ? otherwise : then;
        } else if (then == ALWAYS && otherwise == NEVER) {
            return test;
        }
        int level = Math.max(test.level, Math.max(then.level, otherwise.level));
        Function<Boolean, Condition> side =
                holds -> choose(test.given(level, holds), then.given(level, holds), otherwise.given(level, holds));
        return remembered(List.of(test, then, otherwise), () -> decision(level, side.apply(false), side.apply(true)));
    }

    /** A simple condition that agrees with the first wherever the second holds. */
    Condition within(Condition condition, Condition known) {
        if (condition == known) {
            return ALWAYS;
        } else if (condition.level < 0 || known.level < 0) {
            return condition;
        }
        int level = Math.max(condition.level, known.level);
        Function<Boolean, Condition> side = holds -> within(condition.given(level, holds), known.given(level, holds));
        return remembered(List.of(condition, known), () -> {
            if (known.given(level, false) == NEVER || known.given(level, true) == NEVER) {
                return side.apply(known.given(level, false) == NEVER);
            }
            return condition.level == level
                    ? decision(level, side.apply(false), side.apply(true))
                    : within(condition, or(known.given(level, false), known.given(level, true)));
        });
    }

    private Condition remembered(List<Condition> operands, Supplier<Condition> work) {
        Condition result = results.get(operands);
        if (result == null) {
            result = work.get();
            results.put(operands, result);
        }
        return result;
    }

    Node toNode(Condition condition) {
        if (condition.level < 0) {
            return builder.constant(condition == ALWAYS ? 1 : 0);
        }
        Node node = nodes.get(condition);
        if (node == null) {
            Node ifSo = toNode(requireNonNull(condition.ifSo));
            node = builder.select(comparisons.get(condition.level), ifSo, toNode(requireNonNull(condition.ifNot)));
            nodes.put(condition, node);
        }
        return node;
    }
}
