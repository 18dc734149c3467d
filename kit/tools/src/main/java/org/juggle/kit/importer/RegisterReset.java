package org.juggle.kit.importer;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.SourceFile;

/**
 * Gives the register blocks in a top from HLS a reset of their own, as HLS itself does if they have their own clock.
 * The rest of the core can then be reset while its arguments stay.
 */
final class RegisterReset {
    /** The top's new input, which is active high. */
    static final String PORT = "juggle_registers_reset";

    private RegisterReset() {}

    /** The top's text with that input and the same lines. Empty unless it has each block as HLS writes it. */
    static Optional<String> addedTo(Design design, List<HlsMap> maps) {
        boolean isVhdl = design.topFile().language() == SourceFile.Language.VHDL;
        StringBuilder code = new StringBuilder(design.topFile().code());
        StringBuilder text = new StringBuilder(design.topFile().text());
        String top = Pattern.quote(design.top());
        for (HlsMap map : maps) {
            String block = "\\b" + Pattern.quote(map.module()) + "\\b[^;]*?";
            if (!replace(
                    block + (isVhdl ? "\\bARESET\\s*=>\\s*(\\w+)" : "\\.ARESET\\s*\\(([^()]*)\\)"), PORT, code, text)) {
                return Optional.empty();
            }
        }
        String header = "\\bmodule\\s+" + top + "\\s*(?:#\\s*\\([^;]*?\\)\\s*)?\\(";
        boolean isDeclared = isVhdl
                ? replace(
                        "(?is)\\bentity\\s+" + top + "\\s+is\\b.*?\\bport\\s*\\(()",
                        PORT + " : in std_logic; ",
                        code,
                        text)
                : replace(header + "()\\s*(?:in|out)put\\b", "input wire " + PORT + ", ", code, text)
                        || (replace(header + "[^;]*;()", " input wire " + PORT + ";", code, text)
                                && replace(header + "()", PORT + ", ", code, text));
        return isDeclared ? Optional.of(text.toString()) : Optional.empty();
    }

    /** Replaces the pattern's group in the code, and in the text, which has its comments too. */
    private static boolean replace(String pattern, String replacement, StringBuilder code, StringBuilder text) {
        Matcher found = Pattern.compile(pattern).matcher(code.toString());
        if (!found.find()) {
            return false;
        }
        List.of(code, text).forEach(each -> each.replace(found.start(1), found.end(1), replacement));
        return true;
    }
}
