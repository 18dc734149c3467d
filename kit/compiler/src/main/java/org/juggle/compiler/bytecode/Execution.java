package org.juggle.compiler.bytecode;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.refusal.Refusal;

/** One run of a method on symbols: what all its instructions share. */
final class Execution {
    final Classes classes;
    final Choices choices;
    final Lessons lessons;
    final Builder builder = new Builder();
    final Conditions conditions = new Conditions(builder);
    final ArrayAccess arrays = new ArrayAccess(this);
    final Calls calls = new Calls(this);
    final FieldAccess fields;
    /** The nodes that each loop within a kernel has been unrolled to. */
    final Map<Choices.Site, Integer> unrolled = new LinkedHashMap<>();
    /** The calls under way, the outermost first. */
    final List<Choices.Site> callers = new ArrayList<>();

    private int allocations;

    Execution(Session session, int arguments, Choices choices, Lessons lessons) {
        this.classes = session.classes;
        this.choices = choices;
        this.lessons = lessons;
        this.fields = new FieldAccess(this, session, arguments);
    }

    Refusal refusal(String problem, String remedy) {
        return new Refusal(builder.origin(), problem, remedy);
    }

    Refusal floatingPoint() {
        return refusal("a core has no floating point", "Compute in int or long, as fixed point");
    }

    /** For a value that is not what an instruction needs. */
    Refusal cannotUse(Value value) {
        if (value instanceof Value.Unusable unusable) {
            return refusal("a core cannot use " + unusable.what(), "Use numbers, and arrays that keep their names");
        }
        return refusal("which object this is depends on the data", "Branch first, and name each object directly");
    }

    Node numberOf(Value value) {
        if (value instanceof Value.Scalar scalar) {
            return scalar.node();
        } else if (value instanceof Value.Comparison longs) {
            return builder.of(
                    Op.SUB,
                    builder.of(Op.LESS, longs.right(), longs.left()),
                    builder.of(Op.LESS, longs.left(), longs.right()));
        }
        throw cannotUse(value);
    }

    Node pop(State state) {
        return numberOf(state.pop());
    }

    static Value integer(Node node) {
        return new Value.Scalar(node, false);
    }

    static Value scalar(Node node, Element type) {
        return new Value.Scalar(node, type == Element.LONG);
    }

    Node reached(State state) {
        return conditions.toNode(state.reached);
    }

    /** Where Java throws. What follows may take it that the condition does not hold. */
    void giveUpIf(Node when, Node condition) {
        builder.giveUpIf(builder.and(when, condition));
    }

    int age() {
        return allocations;
    }

    /** With zeros and nulls. */
    Value.Local allocate(State state, String type, List<Classes.Member> members, int cells) {
        List<Value> zeros = new ArrayList<>();
        Allocation allocation = new Allocation(type, members, zeros, allocations++);
        for (int cell = 0; cell < cells; cell++) {
            String descriptor = allocation.descriptorOf(cell);
            Element element = Element.of(descriptor);
            Value other = descriptor.length() == 1 ? new Value.Unusable("floating point") : Value.NULL;
            zeros.add(element != null ? scalar(builder.constant(0), element) : other);
        }
        state.heap.put(allocation, zeros);
        return new Value.Local(allocation);
    }

    Node isNull(Value value) {
        if (value instanceof Value.Choice choice) {
            return builder.select(choice.condition(), isNull(choice.then()), isNull(choice.otherwise()));
        } else if (value instanceof Value.InMemory memory) {
            return builder.onArrays(Op.IS_NULL, List.of(memory.array()));
        } else if (value instanceof Value.Unusable) {
            throw cannotUse(value);
        }
        return builder.constant(value instanceof Value.Null ? 1 : 0);
    }

    Node isSame(Value left, Value right) {
        if (left instanceof Value.Choice choice) {
            return builder.select(choice.condition(), isSame(choice.then(), right), isSame(choice.otherwise(), right));
        } else if (right instanceof Value.Choice) {
            return isSame(right, left);
        } else if (left instanceof Value.InMemory one && right instanceof Value.InMemory other) {
            return builder.onArrays(Op.SAME_ARRAY, List.of(one.array(), other.array()));
        } else if (left instanceof Value.Null || right instanceof Value.Null) {
            return builder.and(isNull(left), isNull(right));
        } else if (left.getClass() != right.getClass()
                && !(left instanceof Value.Local || right instanceof Value.Local)) {
            throw refusal("whether these are one object is not known", "Compare something else");
        }
        return builder.constant(left.equals(right) && isNull(left).is(0) ? 1 : 0);
    }

    /** The one object that a reference can be, after giving up where it is null. Null if it always is. */
    @Nullable
    Value dereference(Value value, Node when) {
        giveUpIf(when, isNull(value));
        if (!(value instanceof Value.Choice choice)) {
            return value instanceof Value.Null ? null : value;
        }
        Value then = dereference(choice.then(), builder.constant(0));
        Value otherwise = dereference(choice.otherwise(), builder.constant(0));
        if (then != null && otherwise != null && !then.equals(otherwise)) {
            throw cannotUse(value);
        }
        return then != null ? then : otherwise;
    }
}
