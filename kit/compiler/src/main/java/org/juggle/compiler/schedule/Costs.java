package org.juggle.compiler.schedule;

import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;

/** What an operation takes on a 7-series fabric, fitted to Yosys's estimates. Times are in picoseconds. */
public final class Costs {
    /** From the clock to a register's output. */
    static final int REGISTER = 300;
    /** Through a LUT's slowest input. */
    static final int LUT = 640;

    static final int LUT_INPUTS = 6;

    /** Through one of a LUT's other inputs, or a wide multiplexer. */
    private static final int GATE = 450;

    private static final int CARRY_CHAIN = 900;
    private static final int CARRY_BIT = 29;
    /** An adder can begin on the low bits of another's sum. */
    private static final int CHAINED_SUM = 1000;

    private static final int DSP = 3900;
    private static final int DSP_REGISTER = 1900;
    /** Synthesis makes a product with such a factor of adders. */
    private static final int SMALL_FACTOR = 7;

    private Costs() {}

    public static boolean isWiring(Node node) {
        return switch (node.op) {
            case SHL, SHR, USHR, AND -> node.operand(1).isConstant();
            case OR -> node.operand(1).isConstant() || Builder.areDisjoint(node.operand(0), node.operand(1));
            case LESS -> node.operand(1).is(0);
            case WRAP, CONSTANT, INPUT, RESULT, VARIABLE, LOOP -> true;
            default -> false;
        };
    }

    /** Whether each bit of it depends on one bit of each operand. */
    static boolean isGate(Node node) {
        return (node.op == Op.AND || node.op == Op.OR || node.op == Op.XOR || node.op == Op.SELECT) && !isWiring(node);
    }

    private static boolean isSum(Node node) {
        return node.op == Op.ADD || node.op == Op.SUB;
    }

    /** When an operand from the stage before is there. Synthesis moves a sum of products into their DSPs. */
    static int arrivalOf(Node operand, Node node) {
        return operand.op == Op.MUL && node.op == Op.ADD ? DSP_REGISTER : REGISTER;
    }

    /** From an operand that is computed in the same cycle. */
    static int delayAfter(Node operand, Node node, Widths widths) {
        int delay = delayOf(node, widths);
        return isSum(node) && isSum(operand) && widths.of(operand) + 2 >= widths.of(node)
                ? Math.min(delay, CHAINED_SUM)
                : delay;
    }

    static int delayOf(Node node, Widths widths) {
        if (isWiring(node)) {
            return 0;
        }
        int compared = widths.ofOperand(node, 0);
        return switch (node.op) {
            case ADD, SUB -> widths.of(node) <= 2 ? LUT : CARRY_CHAIN + CARRY_BIT * widths.of(node);
            case LESS -> compared <= 3 ? LUT : CARRY_CHAIN + (compared <= Byte.SIZE ? 0 : GATE) + CARRY_BIT * compared;
            case EQUAL -> LUT * levelsFor(node.operand(1).isConstant() ? compared : 2 * compared);
            case MUL -> DSP;
            case SHL, SHR, USHR, ROTATE_LEFT -> LUT * ((node.operand(1).range.width() + 1) / 2);
            case LOOKUP, READ ->
                (node.op == Op.READ ? GATE : 0)
                        + LUT
                        + GATE * Math.max(0, Range.bitsOf(widths.entriesOf(node) - 1L) - LUT_INPUTS);
            default -> LUT;
        };
    }

    private static int levelsFor(int inputs) {
        return inputs <= LUT_INPUTS ? 1 : 1 + levelsFor((inputs + LUT_INPUTS - 1) / LUT_INPUTS);
    }

    public static Size sizeOf(Node node, Widths widths) {
        if (isWiring(node)) {
            return Size.NONE;
        }
        int width = widths.changingOf(node);
        int narrowest = node.operands.stream()
                .mapToInt(operand -> Math.min(widths.of(node), widths.of(operand)))
                .min()
                .orElse(0);
        if (node.op == Op.MUL && narrowest >= SMALL_FACTOR) {
            return new Size(0, 0, 1);
        }
        return Size.ofLuts(
                switch (node.op) {
                    case ADD, SUB -> node.operand(1).isConstant() ? width / 4 : width;
                    case MUL -> width * narrowest;
                    case EQUAL -> 1 + widths.ofOperand(node, 0) / 2;
                    case LESS -> widths.ofOperand(node, 0);
                    case SHL, SHR, USHR, ROTATE_LEFT ->
                        width * (node.operand(1).range.width() + 2) / 2;
                    case LOOKUP -> width * (1 + widths.entriesOf(node) / 40);
                    case READ -> node.element().range.width() * (1 + widths.entriesOf(node) / 40);
                    case XOR -> node.operand(1).isConstant() ? 0 : 1 + width * 2 / 3;
                    default -> 1 + width / 2;
                });
    }
}
