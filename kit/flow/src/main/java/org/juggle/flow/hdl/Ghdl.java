package org.juggle.flow.hdl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns VHDL into Verilog, for simulation. */
final class Ghdl {
    private static final Set<String> STANDARD_LIBRARIES = Set.of("ieee", "std", "work");
    private static final Pattern MESSAGE = Pattern.compile("(?m)^.*:\\d+:\\d+:(?:warning|note):.*\n.*\n *\\^\n");
    /** What is left of a register that GHDL first took for a memory. */
    private static final Pattern LOST_CLOCK = Pattern.compile("1'b0; // (pos|neg)edge");

    private static final Pattern LAST_INDEX = Pattern.compile("\\$memidx\\S* #\\(.*\\$max=(\\d+)");
    /** Neither finds memories nor decodes indices. That is slower to simulate, and larger in the estimate. */
    private static final List<String> PLAIN_ARRAYS = List.of("-dm", "-de");

    private Ghdl() {}

    static String version(Path root) throws IOException, DesignException, InterruptedException {
        return Tool.run(root, List.of("ghdl", "--version")).replaceFirst("(?s)^(\\S+ \\S+).*", "$1");
    }

    /** Leaves its copies of the files in {@code work}. */
    static String translate(Path root, List<SourceFile> files, String entity, List<String> generics, Path work)
            throws IOException, DesignException, InterruptedException {
        List<String> options = new ArrayList<>(List.of("--std=08", "-fsynopsys", "-frelaxed", "--no-formal"));
        options.addAll(generics);
        if (!version(root).matches("GHDL [012]\\..*")) {
            options.add("--latches");
        }
        files.stream()
                .flatMap(file -> file.libraries().stream())
                .filter(library -> !STANDARD_LIBRARIES.contains(library))
                .findFirst()
                .ifPresent(library -> options.add("--work=" + library));
        List<Path> originals = copiesOf(root, files, work, "plain", SourceFile::text);
        // A choice of a case may call only IEEE's own functions. Then it is for juggle check to find their faults.
        for (List<Path> sources : List.of(withExactOperators(root, files, work), originals)) {
            // Older code may use as names what VHDL-2008 reserves.
            for (String standard : List.of("--std=08", "--std=93c")) {
                options.set(0, standard);
                Tool.Outcome verilog = Tool.attempt(root, command("verilog", options, sources, entity));
                if (verilog.succeeded()) {
                    return mended(root, options, sources, entity, verilog.output());
                }
            }
        }
        options.set(0, "--std=08");
        String errors = Tool.attempt(root, command("verilog", options, originals, entity))
                .output();
        for (int at = 0; at < files.size(); at++) {
            errors = errors.replace(
                    argumentOf(originals.get(at)), files.get(at).path().toString());
        }
        throw new DesignException(withoutWarnings(errors)
                + (errors.contains("no declaration for")
                        ? "If that is a vendor's primitive, add a model of it in VHDL, or remove its instance"
                        : ""));
    }

    private static String mended(Path root, List<String> usual, List<Path> sources, String entity, String first)
            throws IOException, DesignException, InterruptedException {
        List<String> plainArrays =
                Stream.concat(usual.stream(), PLAIN_ARRAYS.stream()).toList();
        boolean arraysAreWrong = LOST_CLOCK.matcher(first).find()
                || hasUnevenGrid(Tool.run(root, command("raw", plainArrays, sources, entity)));
        List<String> options = arraysAreWrong ? plainArrays : usual;
        return GhdlVerilog.mended(
                withoutWarnings(arraysAreWrong ? Tool.run(root, command("verilog", options, sources, entity)) : first),
                Tool.run(root, command("raw-vhdl", options, sources, entity)),
                Tool.run(root, command("raw", options, sources, entity)));
    }

    /** GHDL puts two indices side by side, which is right only if the lengths are powers of two. */
    private static boolean hasUnevenGrid(String gates) {
        return gates.contains("$addidx")
                && LAST_INDEX
                        .matcher(gates)
                        .results()
                        .anyMatch(last -> Long.bitCount(Long.parseLong(last.group(1)) + 1) != 1);
    }

    private static List<String> command(String output, List<String> options, List<Path> files, String entity) {
        List<String> command = new ArrayList<>(List.of("ghdl", "--synth", "--out=" + output));
        command.addAll(options);
        files.forEach(file -> command.add(argumentOf(file)));
        command.addAll(List.of("-e", entity));
        return command;
    }

    private static List<Path> withExactOperators(Path root, List<SourceFile> files, Path work) throws IOException {
        List<Path> copies = new ArrayList<>(List.of(work.resolve("exact.vhd")));
        Files.writeString(root.resolve(copies.get(0)), ExactOperators.vhdl());
        copies.addAll(copiesOf(root, files, work, "exact", ExactOperators::appliedTo));
        return copies;
    }

    private static List<Path> copiesOf(
            Path root, List<SourceFile> files, Path work, String kind, Function<SourceFile, String> text)
            throws IOException {
        List<Path> copies = new ArrayList<>();
        for (SourceFile file : files) {
            Path copy = work.resolve(kind + copies.size() + "-" + file.path().getFileName());
            Files.writeString(root.resolve(copy), text.apply(file), ISO_8859_1);
            copies.add(copy);
        }
        return copies;
    }

    private static String argumentOf(Path file) {
        return Path.of(".").resolve(file).toString();
    }

    private static String withoutWarnings(String output) {
        return MESSAGE.matcher(output).replaceAll("").replaceAll("(?m)^\\S*:(warning|note):.*\n", "") + "\n";
    }
}
