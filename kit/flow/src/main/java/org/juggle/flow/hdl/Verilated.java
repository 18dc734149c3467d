package org.juggle.flow.hdl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A design as Verilator has read it, and compiled it to C++.
 *
 * @param ports in the order of the source
 * @param warnings of {@code -Wall}, each with its excerpt
 */
public record Verilated(List<Port> ports, List<String> warnings) {
    private static final List<String> OPTIONS = List.of(("--cc --prefix Vcore -O3 --x-assign fast --x-initial fast "
                    + "--output-split 0 --no-MMD --no-skip-identical --no-timing --timescale 1ns/1ps --assert "
                    + "-Wall -Wno-fatal -Wno-BLKANDNBLK")
            .split(" "));

    /** An error of Verilator's that legal code meets, and the options that get past it. */
    private static final Map<String, List<String>> REMEDIES = Map.of(
            "BLKLOOPINIT", List.of("--unroll-count", "65536", "--unroll-stmts", "10000000"),
            "syntax error", List.of("+1364-2005ext+v"));

    // The header is the one description of ports that every release of Verilator writes alike.
    private static final Pattern PORT =
            Pattern.compile("VL_(IN|OUT|INOUT)(?:8|16|64|W)?\\(\\(?&(\\w+)\\)?([^,]*),(-?\\d+),(-?\\d+)");
    private static final Pattern ESCAPE = Pattern.compile("__0([0-9A-Fa-f]{2})");
    private static final Pattern MISSING = Pattern.compile("Cannot find file containing module: '([^']+)'");

    /**
     * Writes the C++ into {@code into}, which it empties first.
     *
     * @param options further ones for Verilator, and files of waivers
     */
    public static Verilated from(Design design, List<String> options, Path into)
            throws IOException, DesignException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("verilator", "--Mdir", into.toString()));
        command.addAll(OPTIONS);
        command.addAll(List.of("--top-module", design.top()));
        command.addAll(design.optionsForVerilator());
        design.parameters().forEach((name, value) -> command.add("-G" + name + "=" + value));
        command.addAll(options);
        // Or one file's `default_nettype none would hold for all that follow it.
        int count = 0;
        for (Path file : design.verilog()) {
            command.add((file.toString().matches("[-+].*") ? "./" : "") + file);
            command.add(design.write("after" + count++ + ".v", "`default_nettype wire\n")
                    .toString());
        }
        empty(Files.createDirectories(design.root().resolve(into)));
        String output = run(design.root(), command);
        return new Verilated(
                portsIn(Files.readString(design.root().resolve(into).resolve("Vcore.h"), ISO_8859_1), design),
                messagesIn(output, "%Warning"));
    }

    private static void empty(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.delete(file);
            }
        }
    }

    private static String run(Path root, List<String> command)
            throws IOException, DesignException, InterruptedException {
        Tool.Outcome first = Tool.attempt(root, command);
        Tool.Outcome outcome = first;
        for (String error : List.of("syntax error", "BLKLOOPINIT")) {
            if (!outcome.succeeded() && outcome.output().contains(error)) {
                command.addAll(1, REMEDIES.getOrDefault(error, List.of()));
                outcome = Tool.attempt(root, command);
            }
        }
        if (outcome.succeeded()) {
            return outcome.output();
        }
        List<String> errors = messagesIn(first.output(), "%Error").stream()
                .filter(error -> !error.contains("Exiting due to") && !error.contains("no search path specified"))
                .toList();
        String missing = String.join(", ", SourceFile.all(MISSING, first.output()));
        throw new DesignException((errors.isEmpty() ? first.output() : String.join("\n", errors))
                + (missing.isEmpty()
                        ? ""
                        : "\nNo source declares " + missing + ". Add its file; for a vendor's block, add a model "
                                + "of it in Verilog")
                + adviceOn(first.output()));
    }

    private static String adviceOn(String errors) {
        if (errors.contains("Interfaced port on top level module")) {
            return "\nThe top has interfaces as ports. Write a wrapper around it whose ports are "
                    + "plain signals, such as "
                    + "s_axis_tdata, and import that";
        }
        return errors.contains("Cannot find include file")
                ? "\nAdd the include's file to the sources; juggle import takes its folder with --use"
                : "";
    }

    private static List<String> messagesIn(String output, String kind) {
        return Stream.of(output.split("(?m)^(?=%)"))
                .filter(message -> message.startsWith(kind))
                .map(message -> message.lines()
                        .filter(line -> !line.matches(" *\\.\\.\\. (For \\w+ description|Use \"|Looked in).*"))
                        .collect(Collectors.joining("\n")))
                .toList();
    }

    private static List<Port> portsIn(String header, Design design) {
        return PORT.matcher(header)
                .results()
                .map(found -> port(found, design))
                .sorted(Comparator.comparingInt(port -> design.topFile().indexOf(design.top(), port.name())))
                .toList();
    }

    private static Port port(MatchResult found, Design design) {
        String name = ESCAPE.matcher(found.group(2).replaceFirst("^__SYM__", ""))
                .replaceAll(code -> "\\" + (char) Integer.parseInt(code.group(1), 16));
        SourceFile file = design.topFile();
        int at = file.indexOf(design.top(), name);
        return new Port(
                name,
                Port.Direction.valueOf(found.group(1).equals("INOUT") ? "INOUT" : found.group(1) + "PUT"),
                Math.abs(Integer.parseInt(found.group(4)) - Integer.parseInt(found.group(5))) + 1,
                !found.group(3).isEmpty(),
                at < 0 ? file.placeOf(design.top()) : file.placeAt(at));
    }
}
