package org.juggle.flow.hdl;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.juggle.flow.hdl.SourceFile.Language;

/** Blanks parts of a source, so that a place in what is left is that place in the file. */
final class SynthesisView {
    private static final Pattern VERILOG_COMMENT =
            Pattern.compile("\"(?:[^\"\\\\\n]++|\\\\.)*+\"|//[^\n]*|/\\*(?s:.*?)\\*/");
    private static final Pattern VHDL_COMMENT = Pattern.compile("'\"'|\"[^\"\n]*\"|--[^\n]*");
    private static final Pattern PRAGMA = Pattern.compile("(?i)(?://+|/\\*+|--+)\\s*(?:(?:synthesis|synopsys|pragma"
            + "|xilinx)\\s+(?:translate|synthesis)[_ ]|rtl_synthesis\\s+)(on|off)\\b");
    /** Vivado's template for VHDL names these, whether or not a primitive is used. */
    private static final Pattern VENDOR_CLAUSE = Pattern.compile(
            "(?i)\\blibrary\\s+(unisim|unimacro|xpm)\\s*;|\\buse\\s+(unisim|unimacro|xpm)\\.[\\w.]+\\s*;");

    private SynthesisView() {}

    private static Pattern commentsOf(Language language) {
        return language == Language.VERILOG ? VERILOG_COMMENT : VHDL_COMMENT;
    }

    static String withoutComments(String text, Language language) {
        return commentsOf(language)
                .matcher(text)
                .replaceAll(found -> "\"'".indexOf(found.group().charAt(0)) >= 0
                        ? Matcher.quoteReplacement(found.group())
                        : blanked(found.group()));
    }

    /** Without what lies between {@code translate_off} and {@code translate_on}. */
    static String withoutSimulationCode(String text, Language language) {
        StringBuilder kept = new StringBuilder(text);
        int offAt = -1;
        for (MatchResult comment : commentsOf(language).matcher(text).results().toList()) {
            Matcher pragma = PRAGMA.matcher(comment.group());
            if (!pragma.lookingAt()) {
                continue;
            }
            if (pragma.group(1).equalsIgnoreCase("off")) {
                offAt = offAt < 0 ? comment.start() : offAt;
            } else if (offAt >= 0) {
                blank(kept, offAt, comment.end());
                offAt = -1;
            }
        }
        if (offAt >= 0) {
            blank(kept, offAt, text.length());
        }
        return kept.toString();
    }

    static String withoutVendorLibraries(String vhdl) {
        return VENDOR_CLAUSE.matcher(vhdl).replaceAll(clause -> blanked(clause.group()));
    }

    static void blank(StringBuilder text, int from, int to) {
        text.replace(from, to, blanked(text.substring(from, to)));
    }

    private static String blanked(String text) {
        char[] blanks = text.toCharArray();
        for (int at = 0; at < blanks.length; at++) {
            blanks[at] = blanks[at] == '\n' ? '\n' : ' ';
        }
        return new String(blanks);
    }
}
