package org.juggle.flow.hdl;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds from a design's logic at which level an input resets it. */
public final class ResetLevels {
    private static final Duration LIMIT = Duration.ofSeconds(30);
    private static final Pattern COUNT = Pattern.compile("(?m)^(\\d{1,9}) objects");

    private ResetLevels() {}

    /** Empty if the logic does not tell. */
    public static Optional<Boolean> isActiveLow(Design design, String port) throws IOException, InterruptedException {
        return (port.matches("\\w+") ? byElaboration(design, port) : Optional.<Boolean>empty())
                .or(() -> byText(design.topFile().code(), port));
    }

    /** A reset that is held makes registers constant, through whatever inverters and synchronizers it passes. */
    private static Optional<Boolean> byElaboration(Design design, String port)
            throws IOException, InterruptedException {
        List<String> script = new ArrayList<>(design.readingByYosys());
        script.addAll(List.of(
                "hierarchy -top " + design.top(), "proc", "flatten", "setattr -unset init", "design -save free"));
        for (int level = 0; level < 2; level++) {
            script.addAll(List.of(
                    "design -load free",
                    "cd " + design.top(),
                    "delete -port w:" + port,
                    "connect -nounset -set " + port + " 1'b" + level,
                    "opt -fast -fine",
                    "tee -q -a " + design.work().resolve("levels.txt") + " select -count t:$*dff*",
                    "cd .."));
        }
        design.write("levels.txt", "");
        try {
            String file =
                    design.write("levels.ys", String.join("\n", script) + "\n").toString();
            Tool.attempt(design.root(), List.of("yosys", "-q", "-s", file), taken -> taken.compareTo(LIMIT) > 0);
        } catch (DesignException noYosys) {
            return Optional.empty();
        }
        List<Integer> left = COUNT.matcher(
                        Files.readString(design.root().resolve(design.work()).resolve("levels.txt")))
                .results()
                .map(count -> Integer.parseInt(count.group(1)))
                .toList();
        return left.size() != 2 || left.get(0).equals(left.get(1))
                ? Optional.empty()
                : Optional.of(left.get(0) < left.get(1));
    }

    /** For what Yosys cannot read, such as SystemVerilog's packages. */
    static Optional<Boolean> byText(String code, String port) {
        String name = Pattern.quote(port);
        Matcher edge = Pattern.compile("\\b(neg|pos)edge\\s+" + name + "\\b").matcher(code);
        if (edge.find()) {
            return Optional.of(edge.group(1).equals("neg"));
        }
        List<Boolean> tests = Pattern.compile("\\bif\\s*\\(\\s*([!~]?)\\s*" + name
                        + "\\s*(?:([=!])=\\s*(?:1?'[bdh]?)?([01]))?\\s*\\)[^;=]*<=\\s*(?:[\\d']\\S*|[A-Z_]+)\\s*;")
                .matcher(code)
                .results()
                .map(test -> !test.group(1).isEmpty() ^ "!".equals(test.group(2)) ^ "0".equals(test.group(3)))
                .distinct()
                .toList();
        return tests.size() == 1 ? Optional.of(tests.get(0)) : Optional.empty();
    }
}
