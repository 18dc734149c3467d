package org.juggle.flow.hdl;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Carries the parameters that Verilog gives a VHDL entity over to GHDL, whose translation has none left. */
final class Generics {
    private static final String SETTING = "\\.(\\w+)\\s*\\(\\s*(-?\\d+|\"\\w*\")\\s*\\)";

    private Generics() {}

    /** None unless all its instances have the same plain values. Verilator then names what it cannot set. */
    static Map<String, String> givenTo(String entity, List<SourceFile> users) {
        Pattern instance = Pattern.compile(
                "(?i)\\b" + entity + "\\s*(?:#\\s*\\(((?:" + SETTING + "|[\\s,])*+)\\)|#|\\s\\w+\\s*\\()");
        List<String> given = users.stream()
                .flatMap(user -> instance.matcher(user.code()).results())
                .map(found -> found.group(1) == null ? "" : found.group(1).replaceAll("\\s", ""))
                .distinct()
                .toList();
        Map<String, String> generics = new LinkedHashMap<>();
        Pattern.compile(SETTING)
                .matcher(given.size() == 1 ? given.get(0) : "")
                .results()
                .forEach(setting -> generics.put(setting.group(1), setting.group(2)));
        return generics;
    }

    static List<String> asOptions(Map<String, String> generics) {
        return generics.entrySet().stream()
                .map(generic ->
                        "-g" + generic.getKey() + "=" + generic.getValue().replace("\"", ""))
                .toList();
    }

    /** So that an instance may name them. */
    static String declaredIn(String verilog, String entity, Map<String, String> generics) {
        String declarations = generics.entrySet().stream()
                .map(generic -> "parameter " + generic.getKey() + " = " + generic.getValue())
                .collect(joining(", ", " #(", ")"));
        return generics.isEmpty()
                ? verilog
                : verilog.replaceFirst("(?im)^module " + entity + "\\b", "$0" + Matcher.quoteReplacement(declarations));
    }
}
