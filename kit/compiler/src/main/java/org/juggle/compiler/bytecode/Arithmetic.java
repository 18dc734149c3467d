package org.juggle.compiler.bytecode;

import java.util.ArrayList;
import java.util.List;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.objectweb.asm.Opcodes;

/** The instructions that only work on the stack. */
final class Arithmetic {
    /** By opcode from IADD on, four to an operation: for int, long, float and double. */
    private static final List<Op> SUMS = List.of(Op.ADD, Op.SUB, Op.MUL, Op.DIV, Op.REM, Op.SUB);
    /** From ISHL on, two to an operation. */
    private static final List<Op> BITS = List.of(Op.SHL, Op.SHR, Op.USHR, Op.AND, Op.OR, Op.XOR);

    private Arithmetic() {}

    /** Returns false for any other instruction. */
    static boolean execute(int opcode, State state, Execution run) {
        Builder builder = run.builder;
        if (opcode >= Opcodes.POP && opcode <= Opcodes.SWAP) {
            shuffle(opcode, state);
        } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.LXOR) {
            compute(opcode, state, run);
        } else if (opcode == Opcodes.I2L) {
            state.push(new Value.Scalar(run.pop(state), true));
        } else if (opcode == Opcodes.L2I) {
            state.push(Execution.integer(builder.narrow(Element.INT, run.pop(state))));
        } else if (opcode >= Opcodes.I2B && opcode <= Opcodes.I2S) {
            Element type = List.of(Element.BYTE, Element.CHAR, Element.SHORT).get(opcode - Opcodes.I2B);
            state.push(Execution.integer(builder.narrow(type, run.pop(state))));
        } else if (opcode == Opcodes.LCMP) {
            Node right = run.pop(state);
            state.push(new Value.Comparison(run.pop(state), right));
        } else {
            return false;
        }
        return true;
    }

    private static void compute(int opcode, State state, Execution run) {
        Builder builder = run.builder;
        boolean isSum = opcode < Opcodes.ISHL;
        if (isSum && opcode % 4 >= 2) {
            throw run.floatingPoint();
        }
        Op op = isSum ? SUMS.get((opcode - Opcodes.IADD) / 4) : BITS.get((opcode - Opcodes.ISHL) / 2);
        int bits = opcode % 2 == 0 ? Integer.SIZE : Long.SIZE;
        Node right = run.pop(state);
        Node left = opcode == Opcodes.INEG || opcode == Opcodes.LNEG ? builder.constant(0) : run.pop(state);
        if (op == Op.DIV || op == Op.REM) {
            run.giveUpIf(run.reached(state), builder.of(Op.EQUAL, right, 0));
        } else if (op == Op.SHL || op == Op.SHR || op == Op.USHR) {
            right = builder.of(Op.AND, right, bits - 1);
        }
        state.push(new Value.Scalar(builder.of(op, bits, left, right), bits == Long.SIZE));
    }

    private static void shuffle(int opcode, State state) {
        boolean takesTwo = opcode == Opcodes.POP2 || (opcode >= Opcodes.DUP2 && opcode != Opcodes.SWAP);
        List<Value> top = popWords(state, takesTwo ? 2 : 1);
        if (opcode >= Opcodes.DUP) {
            List<Value> below = popWords(state, opcode == Opcodes.SWAP ? 1 : (opcode - Opcodes.DUP) % 3);
            state.stack.addAll(top);
            state.stack.addAll(below);
            state.stack.addAll(opcode == Opcodes.SWAP ? List.of() : top);
        }
    }

    /** A long is two words. */
    private static List<Value> popWords(State state, int words) {
        List<Value> values = new ArrayList<>();
        for (int left = words; left > 0; ) {
            values.add(0, state.pop());
            left -= values.get(0) instanceof Value.Scalar scalar && scalar.isLong() ? 2 : 1;
        }
        return values;
    }

    /** The condition of a jump, whose operands it pops. */
    static Node condition(int opcode, State state, Execution run) {
        Builder builder = run.builder;
        Value top = state.pop();
        if (opcode >= Opcodes.IF_ACMPEQ) {
            Node isSame = run.isSame(opcode >= Opcodes.IFNULL ? Value.NULL : state.pop(), top);
            return opcode == Opcodes.IFNULL || opcode == Opcodes.IF_ACMPEQ ? isSame : builder.not(isSame);
        }
        Value.Comparison sides = opcode >= Opcodes.IF_ICMPEQ
                ? new Value.Comparison(run.pop(state), run.numberOf(top))
                : top instanceof Value.Comparison longs
                        ? longs
                        : new Value.Comparison(run.numberOf(top), builder.constant(0));
        // In turn: equal, less and greater, each followed by its opposite.
        int kind = (opcode - Opcodes.IFEQ) % 6;
        Node holds = switch (kind / 2) {
            case 0 -> builder.of(Op.EQUAL, sides.left(), sides.right());
            case 1 -> builder.of(Op.LESS, sides.left(), sides.right());
            default -> builder.of(Op.LESS, sides.right(), sides.left());
        };
        return kind % 2 == 0 ? holds : builder.not(holds);
    }
}
