package org.juggle.flow.residue;

import java.math.BigInteger;

/** The operators of BTOR2 on words with unknown bits. One that is not here gives an unknown result. */
final class Operators {
    private Operators() {}

    static Bits apply(String operator, int width, Bits a) {
        return switch (operator) {
            case "not" -> a.not();
            case "redor" -> a.any();
            case "redand" -> a.not().any().not();
            case "redxor" -> a.parity();
            case "uext" -> a.slice(0, width, false);
            case "sext" -> a.slice(0, width, true);
            case "neg" -> apply("sub", width, Bits.of(width, BigInteger.ZERO), a);
            default -> Bits.anything(width);
        };
    }

    static Bits apply(String operator, int width, Bits a, Bits b) {
        return switch (operator) {
            case "and" -> a.and(b);
            case "or" -> a.or(b);
            case "xor" -> a.xor(b);
            case "nand" -> a.and(b).not();
            case "nor" -> a.or(b).not();
            case "xnor" -> a.xor(b).not();
            case "eq" -> a.xor(b).any().not();
            case "neq" -> a.xor(b).any();
            case "concat" -> a.above(b);
            case "sll" -> a.shifted(b, -1, false);
            case "srl" -> a.shifted(b, 1, false);
            case "sra" -> a.shifted(b, 1, true);
            default -> a.isKnown() && b.isKnown() ? arithmetic(operator, width, a, b) : Bits.anything(width);
        };
    }

    private static Bits arithmetic(String operator, int width, Bits a, Bits b) {
        boolean isSigned = operator.startsWith("s");
        BigInteger left = isSigned ? a.signed() : a.ones();
        BigInteger right = isSigned ? b.signed() : b.ones();
        return switch (operator) {
            case "add" -> Bits.of(width, left.add(right));
            case "sub" -> Bits.of(width, left.subtract(right));
            case "mul" -> Bits.of(width, left.multiply(right));
            case "udiv", "sdiv" -> right.signum() == 0 ? Bits.anything(width) : Bits.of(width, left.divide(right));
            case "urem", "srem" -> right.signum() == 0 ? Bits.anything(width) : Bits.of(width, left.remainder(right));
            case "ult", "slt" -> Bits.of(left.compareTo(right) < 0);
            case "ulte", "slte" -> Bits.of(left.compareTo(right) <= 0);
            case "ugt", "sgt" -> Bits.of(left.compareTo(right) > 0);
            case "ugte", "sgte" -> Bits.of(left.compareTo(right) >= 0);
            default -> Bits.anything(width);
        };
    }
}
