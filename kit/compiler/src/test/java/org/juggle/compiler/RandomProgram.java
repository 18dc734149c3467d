package org.juggle.compiler;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/** Writes a class {@code Tested} from all that the compiler takes. A {@code ¿} in a template is Java's {@code ?}. */
final class RandomProgram {
    private static final String CLASS = """
            import java.util.Arrays;
            public class Tested {
                static final int[] TABLE = {%s};
                static final class Held { long sum = 5; char last;
                    int step(int by) { last += by; return last ^ (int) sum; } }
                record Pair(int low, long high) { long mixed() { return low - high; } }
                final Held held = new Held();
                final short[] history = new short[4];
                int[] key = {1, 2, 3, 4, 5, 6, 7, 8};
                int count; long total = -3; byte small;
                public void set(int first, long second) {
                    key = new int[8];
                    Arrays.setAll(key, at -> first * (at + 1) + (int) (second >> at * 8));
                    count = first;
                }
                long helper(int a, long b) { %s ? return ?; }
                public long run(int a, long b%s) { %2$s ? return ? + x + y + w + s + c + (z ¿ 1 : 0) + local[1]; }
            }
            """;
    private static final String LOCALS =
            "int x = a, u = 7; long y = b; byte w = (byte) b; short s = 1; char c = 'c'; boolean z = a < 0;"
                    + " int[] local = {a, 2, 3, 4}, other = new int[4];";
    private static final List<String> NUMBERS = List.of(
            "0",
            "1",
            "-1",
            "2",
            "3",
            "5",
            "7",
            "10",
            "31",
            "32",
            "63",
            "255",
            "65521",
            "0x9E3779B9",
            "Integer.MIN_VALUE",
            "Integer.MAX_VALUE",
            "1L",
            "0xFFFFFFFFL",
            "Long.MIN_VALUE",
            "0x87C37B91114253D5L");
    private static final List<String> VARIABLES =
            List.of("x", "u", "y", "w", "s", "c", "local[0]", "local[3]", "other[1]");
    private static final List<String> FIELDS = List.of("count", "total", "small", "history[2]", "held.sum");
    private static final List<String> EXPRESSIONS = List.of(
            "(? + ?)",
            "(? - ?)",
            "(? + ? + ?)",
            "(? ^ ?)",
            "(? & ?)",
            "(? | ?)",
            "(? << ?)",
            "(? >> ?)",
            "(? >>> ?)",
            "(- ?)",
            "(~?)",
            "(? << N)",
            "(? >> N)",
            "(? >>> N)",
            "(? & N)",
            "(? * N)",
            "((int) ? * (short) ?)",
            "(? * ?)",
            "((int) ? / N)",
            "((int) ? % N)",
            "((byte) ? / (byte) (? | 1))",
            "((short) ? % ((char) ? | 2))",
            "(? % 12)",
            "((int) ? / (int) ?)",
            "(byte) ?",
            "(short) ?",
            "(char) ?",
            "(int) ?",
            "(long) ?",
            "(C ¿ ? : ?)",
            "Math.min(?, ?)",
            "Math.max(?, N)",
            "Math.abs(?)",
            "Integer.rotateLeft((int) ?, (int) ?)",
            "Long.rotateRight(?, (int) ?)",
            "Integer.bitCount((int) ?)",
            "Long.compare(?, ?)",
            "Integer.numberOfLeadingZeros((int) ?)",
            "Integer.reverseBytes((int) ?)",
            "Math.floorMod((int) ?, 6)",
            "Long.signum(?)",
            "TABLE[(int) ? & 15]",
            "TABLE[8 + ((int) ? & 7)]",
            "local[(int) ? & 3]",
            "key[(int) ? & 7]",
            "key[2]",
            "history[(int) ? & 3]",
            "new Pair((int) ?, ?).mixed()",
            "(C ¿ local : other)[(int) ? & 3]");
    private static final List<String> CONDITIONS = List.of(
            "? < ?",
            "? >= ?",
            "? <= N",
            "? > N",
            "(? & 3) == 0",
            "? != ?",
            "z",
            "!(C)",
            "(C && C)",
            "(C || C)",
            "(C ^ C)");
    /** In a statement, B is a block, V a variable, and # a number for the names of its own. */
    private static final List<String> STATEMENTS = List.of(
            "V += ?;",
            "V ^= ?;",
            "V -= ?;",
            "V += ?;",
            "V ^= ?;",
            "V >>>= N;",
            "V++;",
            "x = (int) ?;",
            "y = ?;",
            "w = (byte) ?;",
            "z = C;",
            "local[(int) ? & 3] += ?;",
            "System.arraycopy(local, 0, local, 1, 3);",
            "other = local.clone();");

    private static final List<String> COMPOUNDS = List.of(
            "if (C) { B }",
            "if (C) { B } else { B }",
            "if (C) { B } else { B }",
            "switch ((int) ? & 7) { case 0: B case 1: B break; case 5: case 6: B break; default: B }",
            "switch ((byte) ?) { case -1 -> { B } case 100 -> { B } default -> { B } }",
            "for (int k# = 0; k# < 4; k#++) { u += local[k#] + key[k#] + TABLE[3 * k#]; B }",
            "for (int k# = 9; k# > 0; k# -= 2) { B if (C) continue; x += k#; }",
            "for (int k# = 0; k# < 3; k#++) { B if (C) break; }",
            "for (int k# = (int) ? & 7; k# != 0; k# >>= 1) { B }",
            "{ int k# = (int) ? & 3; do { B if (C) break; } while (k#-- > 0); }",
            "{ int[] one# = {x, u}, two# = {1, (int) y}; for (int k# = (int) ? & 3; k# > 0; k#--) {"
                    + " two#[0] += one#[1]; one#[0] ^= ?;"
                    + " int[] swap = one#; one# = two#; two# = swap; } x += one#[0] - two#[0]; }",
            "if ((? & 63) == 13) throw new IllegalStateException(\"bad \" + x);",
            "u += TABLE[((int) ? & 1023) == 9 ¿ 16 : 3];");
    /** Loops that are worth sharing their logic. */
    private static final List<String> ROUNDS = List.of(
            "",
            "",
            " for (int r = 0; r < 24; r++) { x = (x ^ TABLE[r & 15] + key[r * 3 & 7]) * 5 + local[r"
                    + " & 3]; u += r < 9 ¿ x >> r : ?; }",
            " for (int r = 40; r > 4; r -= 3) { y = Long.rotateLeft(y + ints[i - (r & 1)], r) ^ ?; }");

    private static final List<String> HEADERS = List.of(
            "for (int i = 2; i < n; i += S) { B }",
            "for (int i = n - 1; i >= 2; i -= S) { B }",
            "{ int i = 2; for (int left = n; left >= 2 + S; left -= S, i += S) { B } for (; i < n;"
                    + " i++) { u += bytes[i]; } }",
            "{ int i = 2; do { B i += S; } while (i < n); }",
            "for (long k = 0; k != n / S; k++) { int i = 2 + S * (int) k; B }",
            "for (int i = 2; i < n; i += S) { B if ((? & 31) == 3) break; }",
            "for (int i = 2; i < n; i += S) { if ((? & 31) == 3) return x + i; B }");
    private static final List<String> ELEMENTS = List.of(
            "bytes[i]",
            "bytes[i + 1]",
            "bytes[i - 2]",
            "ints[i]",
            "ints[i]",
            "ints[i - 1]",
            "ints[off + i]",
            "shorts[i]",
            "ints[1]",
            "i",
            "bytes[i + (x & 1)]",
            "(i + 9 < shorts.length ¿ shorts[i + 9] : 0)");
    private static final List<String> TARGETS =
            List.of("out[i]", "out[i]", "out[i + 1]", "bytes[i]", "shorts[i - 1]", "shorts[i + 1]");

    private final Random random;
    private final boolean hasArrays;
    private final boolean changesFields;
    private List<String> elements = List.of();
    private boolean mayCall;
    private int names;

    RandomProgram(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        hasArrays = random.nextInt(4) != 0;
        changesFields = random.nextBoolean();
    }

    Piece write() {
        String table = random.ints(16)
                .mapToObj(number -> String.valueOf(number >> (number & 31)))
                .collect(joining(", "));
        String text = CLASS.formatted(
                table,
                LOCALS,
                hasArrays ? ", byte[] bytes, int[] ints, short[] shorts, int[] out, int off, int n" : "");
        List<Piece> parts = new ArrayList<>(List.of(fill("B if (C) return ?;", "", 1), expression(2)));
        mayCall = true;
        if (hasArrays) {
            elements = ELEMENTS;
            // Without state from item to item, there are lanes and rings.
            String fresh = random.nextBoolean()
                    ? "x = ints[i]; y = b + bytes[i]; u = w = 0; s = 2; c = 3; z = false;"
                            + " Arrays.fill(local, x); other = other; Arrays.fill(other, 1);"
                    : "x += ints[i];";
            String body = fresh + pick(ROUNDS) + " B " + pick(TARGETS) + " ^= x + y;";
            parts.add(fill(
                    pick(HEADERS)
                            .replace("S", String.valueOf(pick(List.of(1, 1, 2, 3, 4))))
                            .replace("B", body),
                    null,
                    2));
            elements = List.of();
        } else {
            parts.add(fill("B" + pick(ROUNDS.subList(0, 3)) + " B", null, 2));
        }
        parts.add(expression(1));
        return new Piece(text, parts, null);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private Piece fill(String template, String simplest, int depth) {
        List<Piece> parts = new ArrayList<>();
        String text = Pattern.compile("\\?|(?<![\\w'])[BCNV](?![\\w'])")
                .matcher(template.replace("#", String.valueOf(names++)))
                .replaceAll(hole -> {
                    switch (hole.group()) {
                        case "N" -> {
                            return pick(NUMBERS.subList(
                                    1, template.contains("/") || template.contains("%") ? 16 : NUMBERS.size()));
                        }
                        case "V" -> {
                            return target();
                        }
                        case "B" -> parts.add(block(depth - 1));
                        case "C" ->
                            parts.add(fill(pick(depth < 1 ? CONDITIONS.subList(0, 7) : CONDITIONS), "z", depth - 1));
                        default -> parts.add(expression(Math.min(2, depth + ("".equals(simplest) ? 1 : -1))));
                    }
                    return "?";
                });
        return new Piece(text, parts, simplest);
    }

    private String target() {
        int kind = random.nextInt(6);
        return kind == 0 && changesFields
                ? pick(FIELDS)
                : kind == 1 && !elements.isEmpty() ? pick(TARGETS) : pick(VARIABLES);
    }

    private Piece block(int depth) {
        List<Piece> statements = new ArrayList<>();
        for (int count = 1 + random.nextInt(depth > 0 ? 4 : 2); count > 0; count--) {
            String template = pick(depth >= 0 && random.nextInt(3) == 0 ? COMPOUNDS : STATEMENTS);
            List<String> outer = elements;
            // An inner loop that is not unrolled may not write to the call's arrays.
            elements = template.contains("k#") ? List.of() : outer;
            statements.add(fill(
                    template.replace("other = local.clone()", "System.arraycopy(local.clone(), 0, other, 0, 4)"),
                    "",
                    depth));
            elements = outer;
        }
        return new Piece(" ?".repeat(statements.size()), statements, "");
    }

    private Piece expression(int depth) {
        int kind = random.nextInt(24);
        if (depth > 0 && kind == 0 && mayCall) {
            return fill(
                    changesFields && random.nextBoolean() ? "held.step((int) ?)" : "helper((int) ?, ?)", "0", depth);
        } else if (depth > 0) {
            return fill(pick(EXPRESSIONS), "0", depth);
        }
        List<String> leaves =
                kind < 2 ? NUMBERS : kind < 5 ? FIELDS : kind < 12 && !elements.isEmpty() ? elements : VARIABLES;
        return new Piece("(" + pick(leaves) + ")", List.of(), "0");
    }
}
