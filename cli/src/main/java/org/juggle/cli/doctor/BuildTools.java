package org.juggle.cli.doctor;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.juggle.board.startup.Finding;
import org.juggle.board.startup.Finding.Verdict;

/** The programs that build co-modules. Running one needs none of them, so a missing one is only noted. */
final class BuildTools {
    private record Tool(String name, String program, String purpose, String remedy) {}

    private static final String APT = "sudo apt-get install ";
    private static final List<Tool> ALL = List.of(
            new Tool("JDK", "javac", "compile a co-module", APT + "default-jdk-headless"),
            new Tool("Maven", "mvn", "build a co-module", APT + "maven"),
            new Tool("make", "make", "build a core for the virtual board", APT + "make"),
            new Tool("g++", "g++", "build a core for the virtual board", APT + "g++"),
            new Tool("Verilator", "verilator", "build a core for the virtual board", APT + "verilator"),
            new Tool("Yosys", "yosys", "check a core's area and delay", APT + "yosys"),
            new Tool("GHDL", "ghdl", "simulate a core in VHDL", APT + "ghdl"),
            new Tool("Vivado", "vivado", "build a core for a real board", "install it, and source its settings64.sh"));

    private BuildTools() {}

    static List<Finding> examine() {
        return ALL.stream()
                .map(tool -> find(tool.program)
                        .map(path -> new Finding(Verdict.OK, tool.name, path.toString()))
                        .orElseGet(() -> new Finding(
                                Verdict.NOTE,
                                tool.name,
                                "not found, and needed only to " + tool.purpose + "; " + tool.remedy)))
                .toList();
    }

    private static Optional<Path> find(String program) {
        String path = Objects.requireNonNullElse(System.getenv("PATH"), "");
        return Stream.concat(
                        Stream.of(System.getProperty("java.home") + "/bin"), Stream.of(path.split(File.pathSeparator)))
                .map(folder -> Path.of(folder, program))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }
}
