package org.juggle.flow.hdl;

import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Mends the Verilog that GHDL prints, from its other accounts of the same netlist. */
final class GhdlVerilog {
    private static final Pattern SELECTED =
            Pattern.compile("with \\w+ select (\\w+) <=[^;]*?\n +([^\n;]+) when others;");
    private static final Pattern CASE = Pattern.compile("(?m)^ +\\d+'b[01]+: (\\w+) <= [^\n]*\n(?= +endcase)");
    private static final Pattern INITIAL = Pattern.compile("(?m)^ +signal (\\w+) : [^;\n]* := ([^;\n]+);");
    private static final Pattern ASYNCHRONOUS =
            Pattern.compile("(?m)^  always @\\(\\w+ \\w+ or posedge \\w+\\)\n.*\n +(\\w+) <= ");
    private static final Pattern DRIVEN =
            Pattern.compile("  always @\\*\n +(\\w+) = (.*); // \\(isignal\\)\n +initial\n.*\n");
    private static final Pattern BITS = Pattern.compile("\"([01XZ]+)\"");
    private static final Pattern INTEGER = Pattern.compile("w(\\d+)} := \\$const_SB32\\S* #\\(\\$val=(\\d+)\\)");

    /** What GHDL 2.0 writes, and what it means. */
    private record Mend(String written, String meant) {}

    private static final List<Mend> MENDS = List.of(
            new Mend("(\\$signed\\([^;\n]+\\)) >> ", "$1 >>> "),
            new Mend("= (\\S+) ([/%*]) (\\S+); // s(div|rem|mul)", "= \\$signed($1) $2 \\$signed($3);"),
            new Mend(
                    "= (\\S+) % (\\S+); // smod",
                    "= (\\$signed($1) % \\$signed($2) != 0 && (\\$signed($1) < 0) != (\\$signed($2) < 0))"
                            + " ? \\$signed($1) % \\$signed($2) + \\$signed($2) : \\$signed($1) % \\$signed($2);"),
            new Mend("(\\w+) <= std_logic_vector\\(abs ?(\\S+)\\);", "assign $1 = $2 < 0 ? -$2 : $2;"),
            new Mend("(\\w+) <= (\\S+) when (\\S+ [<>] \\S+) else (\\S+);", "assign $1 = $3 ? $2 : $4;"),
            new Mend("\\{\\d+'b([01XZ])[01XZ]*\\[\\d+]}", "{1'b$1}"),
            new Mend(
                    "(\\w+) <= std_logic_vector \\((?:resize ?\\()?(\\$unsigned\\S+?\\))[^+\n]*"
                            + "\\+ (?:resize ?\\()?(\\$unsigned\\S+?\\)).*",
                    "assign $1 = $2 + $3;"),
            new Mend("-: (\\d+]; //\\(dyn_extract)", "+: $1"),
            new Mend("-: (\\d+)] <= ", "+: $1 + 1] <= "),
            new Mend("(\\w+) <= (\\S+); -- \\((port|nop|enable)\\)", "assign $1 = $2;"));

    private GhdlVerilog() {}

    /**
     * Returns Verilog that means what the netlist does.
     *
     * @param vhdl the netlist as VHDL, which has the defaults and initial values that the Verilog lacks
     * @param gates the netlist as GHDL holds it, which tells the constants that are negative
     */
    static String mended(String verilog, String vhdl, String gates) {
        Map<String, String> others = valuesIn(vhdl, SELECTED);
        Map<String, String> initial = valuesIn(vhdl, INITIAL);
        String text = withWires(withSigns(verilog, gates));
        text = CASE.matcher(text)
                .replaceAll(last ->
                        Matcher.quoteReplacement(last.group() + lineFor(last, others, "      default: %s <= %s;\n")));
        text = ASYNCHRONOUS
                .matcher(text)
                .replaceAll(register -> Matcher.quoteReplacement(
                        lineFor(register, initial, "  initial %s = %s;\n") + register.group()));
        text = BITS.matcher(text).replaceAll(bits -> bits.group(1).length() + "'b" + bits.group(1));
        for (Mend mend : MENDS) {
            text = text.replaceAll(mend.written, mend.meant);
        }
        return text;
    }

    private static String lineFor(MatchResult net, Map<String, String> values, String form) {
        return values.containsKey(net.group(1)) ? String.format(form, net.group(1), values.get(net.group(1))) : "";
    }

    private static Map<String, String> valuesIn(String vhdl, Pattern netAndValue) {
        Map<String, String> values = new HashMap<>();
        netAndValue
                .matcher(vhdl)
                .results()
                .forEach(found -> values.put(
                        found.group(1),
                        found.group(2)
                                .replaceAll("^'([01XZ])'$", "\"$1\"")
                                .replaceAll("^\\(.* => '([0XZ])'\\)$", "0")
                                .replaceAll("^\\(.* => '1'\\)$", "~0")));
        return values;
    }

    /** A driven signal's initial value would race with its driver. */
    private static String withWires(String verilog) {
        StringBuilder text = new StringBuilder();
        for (String module : verilog.split("(?m)(?<=^endmodule)", -1)) {
            String wired = DRIVEN.matcher(module).replaceAll("  assign $1 = $2;\n");
            for (MatchResult signal : DRIVEN.matcher(module).results().toList()) {
                wired = wired.replaceFirst("(?m)^  reg (?=(\\[\\d+:0] )?" + signal.group(1) + ";)", "  wire ");
            }
            text.append(wired);
        }
        return text.toString();
    }

    /** Beyond 32 bits, a negative integer is printed with zeros. */
    private static String withSigns(String verilog, String gates) {
        String text = verilog;
        for (MatchResult constant : INTEGER.matcher(gates).results().toList()) {
            int extra = Integer.parseInt(constant.group(1)) - Integer.SIZE;
            String low = new BigInteger(constant.group(2)).toString(2);
            if (extra > 0 && low.length() == Integer.SIZE) {
                String start = constant.group(1) + "'b";
                text = text.replace(start + "0".repeat(extra) + low, start + "1".repeat(extra) + low);
            }
        }
        return text;
    }
}
