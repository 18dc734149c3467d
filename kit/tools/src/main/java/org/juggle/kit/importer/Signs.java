package org.juggle.kit.importer;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.Port;
import org.juggle.flow.hdl.SourceFile;

/** Widens an output to the Java type that holds it: with its sign, if it has one. */
record Signs(Design design, Directions directions, ServiceDraft draft) {
    private static final Pattern OF_VERILOG =
            Pattern.compile("(?s)\\boutput\\b(.*?)(?=\\b(?:input|output|inout)\\b|;)");
    private static final Pattern OF_VHDL = Pattern.compile("(?i)([\\w\\s,]++):\\s*(?:out|buffer)\\s+signed\\b");

    /** In Verilog, a value of this port in so many bits. */
    String widened(Port port, String value, int bits) {
        int spare = bits - port.width();
        if (spare <= 0) {
            return value;
        }
        boolean isSigned = directions.says(port.name(), "signed")
                || (!directions.says(port.name(), "unsigned") && isDeclaredSigned(port));
        if (isSigned && !directions.says(port.name(), "signed")) {
            draft.found(port.name() + " is signed. For its bits alone, give --port " + port.name() + "=unsigned");
        }
        return "{" + (isSigned ? "{" + spare + "{|(" + value + " >> " + (port.width() - 1) + ")}}" : spare + "'d0")
                + ", " + value + "}";
    }

    private boolean isDeclaredSigned(Port port) {
        boolean isVhdl = design.topFile().language() == SourceFile.Language.VHDL;
        for (Matcher found =
                        (isVhdl ? OF_VHDL : OF_VERILOG).matcher(design.topFile().codeOf(design.top()));
                found.find(); ) {
            List<String> words = List.of(found.group(1).split("\\W+"));
            if (words.stream().anyMatch(isVhdl ? port.name()::equalsIgnoreCase : port.name()::equals)) {
                return isVhdl || words.contains("signed");
            }
        }
        return false;
    }
}
