package org.juggle.flow.hdl;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Stand-ins for the IEEE functions that GHDL synthesizes wrongly, in terms of those that it gets right. An alias at the
 * head of each architecture and package body hides the original, so GHDL's own overloading decides where they apply.
 */
final class ExactOperators {
    private static final String PACKAGE = "juggle_exact";
    private static final String NUMERIC = "numeric_std|ieee_std_context";
    private static final Pattern BODY =
            Pattern.compile("(?i)\\b(?:architecture\\s+\\w+\\s+of|package\\s+body)\\s+\\w+\\s+is\\b");

    /** It serves a file that has each of {@code signs}. */
    private record StandIn(List<String> signs, String name, String parameters, String result, String body) {
        boolean serves(SourceFile file) {
            return signs.stream()
                    .allMatch(sign -> Pattern.compile("(?i)\\b(" + sign + ")\\b")
                            .matcher(file.code())
                            .find());
        }
    }

    private static final List<StandIn> ALL = new ArrayList<>();

    static {
        for (String type : List.of("signed", "unsigned")) {
            // GHDL cuts the integer to the vector's width in a comparison, and does not in a product.
            String left = "to_" + type + "(l, wide(r'length))";
            String right = "to_" + type + "(r, wide(l'length))";
            for (String relation : List.of("<", "<=", ">", ">=", "=", "/=")) {
                operator(relation, "l : " + type + "; r : integer", "boolean", "l " + relation + " " + right);
                operator(relation, "l : integer; r : " + type, "boolean", left + " " + relation + " r");
            }
            operator("*", "l : " + type + "; r : integer", type, "l * cut_" + type + "(r, l'length)");
            operator("*", "l : integer; r : " + type, type, "cut_" + type + "(l, r'length) * r");
            // It shifts a vector out where it should rotate it more than once.
            for (String rotation : List.of("rotate_left", "rotate_right")) {
                ALL.add(new StandIn(
                        List.of(NUMERIC, rotation),
                        rotation,
                        "arg : " + type + "; count : natural",
                        type,
                        type + "(" + rotation + "_once(unsigned(arg), count mod arg'length))"));
            }
        }
        // It drops the sign in narrowing, also that of a quotient or a remainder.
        for (String division : List.of("/", "rem", "mod")) {
            operator(
                    division,
                    "l : integer; r : signed",
                    "signed",
                    "narrow(to_signed(l, wide(r'length)) " + division + " resize(r, wide(r'length)), r'length)");
            operator(
                    division,
                    "l : signed; r : integer",
                    "signed",
                    "narrow(resize(l, wide(l'length)) " + division + " to_signed(r, wide(l'length)), l'length)");
        }
        List<String> resizes = List.of(NUMERIC, "resize");
        ALL.add(new StandIn(resizes, "resize", "arg : signed; new_size : natural", "signed", "narrow(arg, new_size)"));
        ALL.add(new StandIn(
                resizes, "resize", "arg : signed; size_res : signed", "signed", "narrow(arg, size_res'length)"));
        // It swaps the operands of an integer less a signed vector.
        String difference = "cut_signed(l, r'length) - signed(r)";
        operator("-", "l : integer; r : signed", "signed", difference);
        for (String result : List.of("arith_signed", "vector")) {
            ALL.add(new StandIn(
                    List.of("std_logic_arith"),
                    "\"-\"",
                    "l : integer; r : arith_signed",
                    result,
                    result + "(" + difference + ")"));
        }
        ALL.add(new StandIn(
                List.of("std_logic_signed"),
                "\"-\"",
                "l : integer; r : vector",
                "vector",
                "vector(" + difference + ")"));
        // And it extends a negative integer with zeros here.
        ALL.add(new StandIn(
                List.of("std_logic_arith", "conv_unsigned"),
                "conv_unsigned",
                "arg : integer; size : integer",
                "arith_unsigned",
                "arith_unsigned(cut_signed(arg, size))"));
    }

    private ExactOperators() {}

    private static void operator(String symbol, String parameters, String result, String body) {
        ALL.add(new StandIn(List.of(NUMERIC), '"' + symbol + '"', parameters, result, body));
    }

    /** The VHDL of the package, which is to be compiled first. */
    static String vhdl() {
        return """
                library ieee;
                use ieee.std_logic_1164.all, ieee.numeric_std.all;
                package %1$s is
                  subtype is_signed is signed;
                  subtype is_unsigned is unsigned;
                  subtype vector is std_logic_vector;
                  subtype arith_signed is ieee.std_logic_arith.signed;
                  subtype arith_unsigned is ieee.std_logic_arith.unsigned;
                %2$s
                end;
                package body %1$s is
                  function wide(width : natural) return natural is begin
                    if width > 32 then return width; else return 32; end if;
                  end;
                  function cut_signed(value : integer; width : natural) return signed is
                    variable whole : signed(wide(width) - 1 downto 0);
                  begin
                    whole := to_signed(value, whole'length);
                    return whole(width - 1 downto 0);
                  end;
                  function cut_unsigned(value : integer; width : natural) return unsigned is begin
                    return unsigned(cut_signed(value, width));
                  end;
                  function rotate_left_once(value : unsigned; count : natural) return unsigned is begin
                    return shift_left(value, count) or shift_right(value, value'length - count);
                  end;
                  function rotate_right_once(value : unsigned; count : natural) return unsigned is begin
                    return shift_right(value, count) or shift_left(value, value'length - count);
                  end;
                  function narrow(value : signed; width : natural) return signed is
                    alias whole : signed(value'length - 1 downto 0) is value;
                    variable kept : signed(width - 1 downto 0);
                  begin
                    if width = 0 or width >= value'length then return resize(value, width); end if;
                    kept := whole(width - 1 downto 0);
                    kept(width - 1) := whole(whole'left);
                    return kept;
                  end;
                %3$s
                end;
                """.formatted(PACKAGE, functions(false), functions(true));
    }

    private static String functions(boolean withBodies) {
        return IntStream.range(0, ALL.size())
                .mapToObj(at -> "  function f" + at + "(" + ALL.get(at).parameters + ") return " + ALL.get(at).result
                        + (withBodies ? " is begin return " + ALL.get(at).body + "; end;" : ";"))
                .collect(joining("\n"));
    }

    /** The file's text with the aliases. Its lines keep their numbers. */
    static String appliedTo(SourceFile file) {
        String aliases = IntStream.range(0, ALL.size())
                .filter(at -> ALL.get(at).serves(file))
                .mapToObj(at -> " alias " + ALL.get(at).name + " is work." + PACKAGE + ".f" + at + " ["
                        + signatureOf(ALL.get(at)) + "];")
                .collect(joining());
        return BODY.matcher(file.text().replaceAll("(?i)\\bieee\\.numeric_std\\.(?=(resize|rotate_\\w+)\\s*\\()", ""))
                .replaceAll("$0" + Matcher.quoteReplacement(aliases));
    }

    private static String signatureOf(StandIn function) {
        return (function.parameters.replaceAll("\\w+ : ", "").replace(';', ',') + " return " + function.result)
                .replaceAll("\\b(un)?signed\\b", "is_$0")
                .replaceAll("\\b(is_\\w+|arith_\\w+|vector)\\b", "work." + PACKAGE + ".$1");
    }
}
