package org.juggle.compiler.graph;

/**
 * What a node does. Each number is held as the {@code long} of the same value, and a condition is 0 or 1. A pure
 * operation has a result for all operands, so it may be computed where Java would have skipped it.
 */
public enum Op {
    CONSTANT,
    /** A number or an array from outside; its value says which. */
    INPUT,
    /** A loop's variable in the present round. Its operand is what it begins with. */
    VARIABLE,
    /** What a loop has left in a variable, or a kernel in a part of its state; its value says which. */
    RESULT,
    ADD,
    SUB,
    MUL,
    /** Gives 0 for a divisor of 0, as {@link #REM} does. */
    DIV,
    REM,
    AND,
    OR,
    XOR,
    SHL,
    SHR,
    USHR,
    ROTATE_LEFT,
    /** Wraps its operand to the node's bits. */
    WRAP,
    EQUAL,
    LESS,
    /** Condition, then, else. */
    SELECT,
    /** An entry of a constant {@link Table}. */
    LOOKUP,
    /** Array, index: an element that nothing has changed yet, or 0 beyond the array. */
    READ,
    /** Of an array, and 0 for null. */
    LENGTH,
    IS_NULL,
    SAME_ARRAY,
    /** Array of arrays, index; null beyond it. */
    ROW,
    /** Array of arrays, index: that element of each row, up to the first row that lacks it. */
    COLUMN,
    SELECT_ARRAY,
    /** Condition, length. From here on an operation has an effect if its condition holds, and keeps its place. */
    NEW_ARRAY,
    /** Condition, array, index. Beyond the array it gives up, as the next two do. */
    LOAD,
    /** Condition, array, index, value. */
    STORE,
    /** Condition, and the arguments of {@code System.arraycopy}. */
    COPY,
    /** Leaves the whole call to Java. */
    GIVE_UP,
    /** Streams arrays through a kernel; see {@link Offload}. */
    OFFLOAD,
    /** Enters a {@link Loop} if its condition holds. */
    LOOP;

    public boolean keepsItsPlace() {
        return compareTo(NEW_ARRAY) >= 0;
    }

    /** Whether it makes a number of numbers alone. */
    public boolean isArithmetic() {
        return compareTo(ADD) >= 0 && compareTo(LOOKUP) <= 0;
    }

    public boolean isCommutative() {
        return this == ADD || this == MUL || this == AND || this == OR || this == XOR || this == EQUAL;
    }

    public static long wrap(int bits, long value) {
        return value << -bits >> -bits;
    }

    /** The lowest bits, from none to all 64. */
    public static long mask(int bits) {
        return bits >= Long.SIZE ? -1 : (1L << bits) - 1;
    }

    /** For an operation of two numbers. A shift's distance is below {@code bits}. */
    public long apply(int bits, long left, long right) {
        return wrap(
                bits,
                switch (this) {
                    case ADD -> left + right;
                    case SUB -> left - right;
                    case MUL -> left * right;
                    case DIV -> right == 0 ? 0 : left / right;
                    case REM -> right == 0 ? 0 : left % right;
                    case AND -> left & right;
                    case OR -> left | right;
                    case XOR -> left ^ right;
                    case SHL -> left << right;
                    case SHR -> left >> right;
                    case USHR -> (left & mask(bits)) >>> right;
                    case ROTATE_LEFT -> left << right | (left & mask(bits)) >>> (bits - right);
                    case EQUAL -> left == right ? 1 : 0;
                    case LESS -> left < right ? 1 : 0;
                    default -> throw new IllegalArgumentException(this + " is no operation of two numbers");
                });
    }
}
