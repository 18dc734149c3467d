package org.juggle.testbench;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One case of a NIST response file.
 *
 * @param section the last heading in brackets before it, such as {@code ENCRYPT}
 */
public record NistCase(String section, Map<String, String> fields) {
    /** Reads a file of the outside test data, and skips the test where that is absent. */
    public static List<NistCase> read(String fileName) throws IOException {
        Path file = Path.of(System.getProperty("juggle.shared", "../shared"), "nist", fileName);
        assumeTrue(Files.exists(file), () -> "NIST's known answers are not at " + file);
        List<NistCase> cases = new ArrayList<>();
        String section = "";
        Map<String, String> fields = new HashMap<>();
        List<String> lines = new ArrayList<>(Files.readAllLines(file));
        lines.add("");
        for (String line : lines) {
            int equals = line.indexOf('=');
            if (line.startsWith("[")) {
                section = line.substring(1, line.indexOf(']'));
            } else if (equals > 0 && !line.startsWith("#")) {
                fields.put(
                        line.substring(0, equals).strip(),
                        line.substring(equals + 1).strip());
            } else if (line.isBlank() && !fields.isEmpty()) {
                cases.add(new NistCase(section, Map.copyOf(fields)));
                fields.clear();
            }
        }
        if (cases.isEmpty()) {
            throw new IOException(file + " holds no case");
        }
        return cases;
    }

    /** The bytes of these hexadecimal fields, one after the other. */
    public byte[] bytes(String... names) {
        return HexFormat.of()
                .parseHex(Stream.of(names)
                        .map(name -> requireNonNull(fields.get(name), name))
                        .collect(joining()));
    }
}
