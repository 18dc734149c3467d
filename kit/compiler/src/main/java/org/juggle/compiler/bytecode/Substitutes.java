package org.juggle.compiler.bytecode;

import org.jspecify.annotations.Nullable;

/**
 * Plain forms of methods of {@link java.util.Arrays} and {@link Character} whose own code uses the JDK's insides. They
 * are compiled in their place, and never run. What they throw leaves the call to Java.
 */
final class Substitutes {
    private static final int CASE_BIT = 'a' - 'A';

    private Substitutes() {}

    static boolean equals(byte @Nullable [] left, byte @Nullable [] right) {
        if (left == null || right == null || left.length != right.length) {
            return left == null && right == null;
        }
        int at = 0;
        while (at < left.length && left[at] == right[at]) {
            at++;
        }
        return at == left.length;
    }

    static boolean equals(int @Nullable [] left, int @Nullable [] right) {
        if (left == null || right == null || left.length != right.length) {
            return left == null && right == null;
        }
        int at = 0;
        while (at < left.length && left[at] == right[at]) {
            at++;
        }
        return at == left.length;
    }

    static boolean equals(long @Nullable [] left, long @Nullable [] right) {
        if (left == null || right == null || left.length != right.length) {
            return left == null && right == null;
        }
        int at = 0;
        while (at < left.length && left[at] == right[at]) {
            at++;
        }
        return at == left.length;
    }

    private static int ascii(int character) {
        if (character < 0 || character > Byte.MAX_VALUE) {
            throw new UnsupportedOperationException("only Java knows the rest of Unicode");
        }
        return character;
    }

    static boolean isDigit(int character) {
        return ascii(character) >= '0' && character <= '9';
    }

    static boolean isUpperCase(int character) {
        return ascii(character) >= 'A' && character <= 'Z';
    }

    static boolean isLowerCase(int character) {
        return ascii(character) >= 'a' && character <= 'z';
    }

    static boolean isLetter(int character) {
        return isLowerCase(character | CASE_BIT);
    }

    static boolean isLetterOrDigit(int character) {
        return isLetter(character) || isDigit(character);
    }

    static boolean isWhitespace(int character) {
        return (ascii(character) >= '\t' && character <= '\r') || (character >= 0x1C && character <= ' ');
    }

    static int toUpperCase(int character) {
        return isLowerCase(character) ? character - CASE_BIT : character;
    }

    static int toLowerCase(int character) {
        return isUpperCase(character) ? character + CASE_BIT : character;
    }

    static int digit(int character, int radix) {
        int value = isDigit(character) ? character - '0' : isLetter(character) ? toLowerCase(character) - 'a' + 10 : -1;
        return radix >= Character.MIN_RADIX && radix <= Character.MAX_RADIX && value < radix ? value : -1;
    }
}
