package org.juggle.compiler.algebra;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;
import org.juggle.compiler.graph.Table;

/** Makes each operation in its simplest form. Every rule here gives exactly the same value. */
public final class Builder extends GraphWriter {
    /** The same operation as a node of another graph, on these operands. */
    public Node like(Node node, List<Node> operands) {
        return switch (node.op) {
            case CONSTANT -> constant(node.value);
            case INPUT -> input((int) node.value, node.range);
            case RESULT -> result(operands.get(0), (int) node.value, node.range);
            case WRAP -> wrap(node.bits, operands.get(0));
            case SELECT -> select(operands.get(0), operands.get(1), operands.get(2));
            case LOOKUP -> lookup(node.table(), operands.get(0));
            case READ -> read(node.element(), operands.get(0), operands.get(1));
            default ->
                node.op.isArithmetic()
                        ? of(node.op, node.bits, operands.get(0), operands.get(1))
                        : node.op.keepsItsPlace()
                                ? effect(node.op, node.detail, operands)
                                : onArrays(node.op, operands);
        };
    }

    /** An operation of two numbers, which wraps at so many bits if it can overflow. */
    public Node of(Op op, int bits, Node first, Node second) {
        boolean swaps = op.isCommutative() && !second.isConstant() && (first.isConstant() || first.id > second.id);
        Node left = swaps ? second : first;
        Node right = swaps ? first : second;
        if (left.isConstant() && right.isConstant()) {
            return constant(op.apply(bits, left.value, right.value));
        }
        Node simpler = right.isConstant() ? withConstant(op, bits, left, right.value) : null;
        simpler = simpler != null ? simpler : withAny(op, bits, left, right);
        boolean cannotOverflow = op == Op.AND || op == Op.OR || op == Op.XOR || op == Op.EQUAL || op == Op.LESS;
        return simpler != null ? simpler : make(op, cannotOverflow ? Long.SIZE : bits, null, left, right);
    }

    public Node of(Op op, int bits, Node left, long right) {
        return of(op, bits, left, constant(right));
    }

    /** On 64 bits. */
    public Node of(Op op, Node left, Node right) {
        return of(op, Long.SIZE, left, right);
    }

    public Node of(Op op, Node left, long right) {
        return of(op, Long.SIZE, left, constant(right));
    }

    private Node make(Op op, int bits, @Nullable Object detail, Node... operands) {
        Node.Form form = new Node.Form(op, bits, 0, List.of(operands), detail);
        Range range = Ranges.of(form, operand -> operand.range);
        return range.min() == range.max() ? constant(range.min()) : pure(form, range);
    }

    private @Nullable Node withConstant(Op op, int bits, Node left, long right) {
        boolean isPowerOfTwo = right > 0 && Long.bitCount(right) == 1;
        if (left.isWithConstant(op) && op.isCommutative() && op != Op.EQUAL && left.bits >= bits) {
            return of(op, bits, left.operand(0), op.apply(bits, left.operand(1).value, right));
        }
        return switch (op) {
            case ADD, SHL, SHR, USHR, ROTATE_LEFT -> right == 0 ? wrap(bits, left) : null;
            case OR, XOR -> right == 0 ? left : null;
            case SUB -> of(Op.ADD, bits, left, Op.wrap(bits, -right));
            case MUL -> isPowerOfTwo ? of(Op.SHL, bits, left, Long.numberOfTrailingZeros(right)) : null;
            case DIV ->
                isPowerOfTwo && !left.range.isSigned()
                        ? of(Op.SHR, bits, left, Long.numberOfTrailingZeros(right))
                        : null;
            case REM -> isPowerOfTwo && !left.range.isSigned() ? of(Op.AND, left, right - 1) : null;
            case AND -> (left.range.ones() & ~right) == 0 ? left : null;
            case EQUAL -> left.isCondition() && (right == 0 || right == 1) ? of(Op.XOR, left, 1 - right) : null;
            default -> null;
        };
    }

    private @Nullable Node withAny(Op op, int bits, Node left, Node right) {
        if (left == right && (op == Op.AND || op == Op.OR)) {
            return left;
        } else if (left == right && (op == Op.SUB || op == Op.XOR || op == Op.LESS || op == Op.EQUAL)) {
            return constant(op == Op.EQUAL ? 1 : 0);
        } else if ((op == Op.ADD || op == Op.XOR) && areDisjoint(left, right)) {
            return wrap(bits, of(Op.OR, left, right));
        } else if (op == Op.OR && left.op != right.op) {
            return left.op == Op.SHL ? rotation(left, right) : rotation(right, left);
        }
        return null;
    }

    public static boolean areDisjoint(Node left, Node right) {
        return (left.range.ones() & right.range.ones()) == 0;
    }

    /** Two shifts by distances that the data decides are twice the logic of one rotation. */
    private @Nullable Node rotation(Node up, Node down) {
        if (up.op != Op.SHL || down.op != Op.USHR || up.bits != down.bits || up.operand(0) != down.operand(0)) {
            return null;
        }
        int distanceBits = Integer.numberOfTrailingZeros(up.bits);
        Linear sum = Linear.of(up.operand(1), distanceBits).plus(Linear.of(down.operand(1), distanceBits), 1);
        return up.operand(1).isConstant() || !sum.isConstant() || sum.constant() != 0
                ? null
                : of(Op.ROTATE_LEFT, up.bits, up.operand(0), up.operand(1));
    }

    public Node wrap(int bits, Node value) {
        if (value.isConstant()) {
            return constant(Op.wrap(bits, value.value));
        }
        return value.range.isWithin(Range.signed(bits)) ? value : make(Op.WRAP, bits, null, value);
    }

    /** As Java narrows what it stores. */
    public Node narrow(Element type, Node value) {
        return type.range.isSigned() ? wrap(type.range.width(), value) : of(Op.AND, value, type.range.max());
    }

    public Node not(Node condition) {
        return of(Op.XOR, condition, 1);
    }

    public Node and(Node left, Node right) {
        return of(Op.AND, left, right);
    }

    public Node or(Node left, Node right) {
        return left.is(1) && right.isCondition()
                ? left
                : right.is(1) && left.isCondition() ? right : of(Op.OR, left, right);
    }

    /** Whether an index is not from 0 to {@code length - 1}. */
    public Node isBeyond(Node index, Node length) {
        return or(of(Op.LESS, index, 0), not(of(Op.LESS, index, length)));
    }

    public static boolean isNegation(Node node) {
        return node.op == Op.XOR && node.operand(1).is(1) && node.operand(0).isCondition();
    }

    public Node select(Node condition, Node then, Node otherwise) {
        if (condition.isConstant() || then == otherwise) {
            return condition.is(0) ? otherwise : then;
        } else if (isNegation(condition)) {
            return select(condition.operand(0), otherwise, then);
        } else if (then.op == Op.SELECT && then.operand(0) == condition) {
            return select(condition, then.operand(1), otherwise);
        } else if (otherwise.op == Op.SELECT && otherwise.operand(0) == condition) {
            return select(condition, then, otherwise.operand(2));
        } else if (then.isCondition() && otherwise.isCondition() && (then.isConstant() || otherwise.isConstant())) {
            return then.isConstant()
                    ? then.is(1) ? or(condition, otherwise) : and(not(condition), otherwise)
                    : otherwise.is(1) ? or(not(condition), then) : and(condition, then);
        }
        return make(Op.SELECT, Long.SIZE, null, condition, then, otherwise);
    }

    /** One of some values, by an index. For an index beyond them it is any one. */
    public Node pick(Node index, List<Node> values) {
        if (values.stream().allMatch(Node::isConstant)) {
            return lookup(new Table(values.stream().map(value -> value.value).toList()), index);
        }
        List<Node> level = values.subList(0, (int) Math.max(1, Math.min(values.size() - 1, index.range.max()) + 1));
        for (int bit = 0; level.size() > 1; bit++) {
            Node isOdd = of(Op.AND, of(Op.SHR, index, bit), 1);
            List<Node> pairs = new ArrayList<>();
            for (int at = 0; at < level.size(); at += 2) {
                pairs.add(select(isOdd, level.get(Math.min(at + 1, level.size() - 1)), level.get(at)));
            }
            level = pairs;
        }
        return level.get(0);
    }

    /** Keeps only the part of the table that the index can reach. */
    public Node lookup(Table table, Node index) {
        if (index.isConstant()) {
            return constant(table.get(index.value));
        }
        boolean isSum = index.isWithConstant(Op.ADD)
                || (index.isWithConstant(Op.OR) && areDisjoint(index.operand(0), index.operand(1)));
        long start = isSum ? index.operand(1).value : 0;
        if (start > 0
                && !index.operand(0).range.isSigned()
                && !index.range.isSigned()
                && index.range.max() < table.size()) {
            return lookup(new Table(table.entries().subList((int) start, table.size())), index.operand(0));
        }
        int reach = (int) Math.max(0, Math.min(table.size() - 1, index.range.max())) + 1;
        return make(Op.LOOKUP, Long.SIZE, new Table(table.entries().subList(0, reach)), index);
    }

    public Node read(Element element, Node array, Node index) {
        return pure(new Node.Form(Op.READ, Long.SIZE, 0, List.of(array, index), element), element.range);
    }

    /** One of the pure operations that take an array and read no element. */
    public Node onArrays(Op op, List<Node> operands) {
        if (op == Op.SAME_ARRAY && operands.get(0) == operands.get(1)) {
            return constant(1);
        }
        Range range = switch (op) {
            case LENGTH -> Range.of(0, Integer.MAX_VALUE);
            case IS_NULL, SAME_ARRAY -> Range.BOOLEAN;
            default -> Range.LONG;
        };
        return pure(new Node.Form(op, Long.SIZE, 0, List.copyOf(operands), null), range);
    }

    public Node lengthOf(Node array) {
        return onArrays(Op.LENGTH, List.of(array));
    }

    public void giveUpIf(Node condition) {
        if (!condition.is(0)) {
            effect(Op.GIVE_UP, null, List.of(condition));
        }
    }

    /** Before the outermost open loop, for what the whole core takes for granted. */
    public void assume(Node condition) {
        effect(Op.GIVE_UP, null, List.of(not(condition)), 0);
    }
}
