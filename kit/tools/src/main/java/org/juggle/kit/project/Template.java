package org.juggle.kit.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.juggle.framework.Home;

/** The small, complete projects that {@code juggle new} writes. */
public enum Template {
    REGISTERS,
    STREAM;

    /** Where each template goes. One whose name has a folder is common to both kinds. */
    private static final Map<String, String> FILES = Map.of(
            "../pom.xml", "pom.xml",
            "../README.md", "README.md",
            "../gitignore", ".gitignore",
            "Service.java", "src/main/java/@folder@/@Name@Service.java",
            "InJava.java", "src/main/java/@folder@/@Name@InJava.java",
            "Hardware.java", "src/main/java/@folder@/@Name@Hardware.java",
            "Test.java", "src/test/java/@folder@/@Name@ServiceTest.java",
            "core.v", "src/main/verilog/@core@_core.v",
            "co-module.xml", "src/main/resources/OSGI-INF/co-module.xml");

    /** Names everything after the folder, which must be new or empty. Returns the service's name. */
    public String write(Path folder, Home home, String version) throws IOException {
        Path own = folder.toAbsolutePath().normalize().getFileName();
        List<String> words = Stream.of(
                        String.valueOf(own).toLowerCase(Locale.ROOT).split("[^a-z0-9]+"))
                .filter(word -> !word.isEmpty())
                .toList();
        if (own == null || words.isEmpty() || Character.isDigit(words.get(0).charAt(0))) {
            throw new IOException(
                    "the folder's name becomes the service's, so it must begin with a letter from a to z");
        }
        if (Files.exists(folder)) {
            try (Stream<Path> entries = Files.isDirectory(folder) ? Files.list(folder) : Stream.of(folder)) {
                if (entries.anyMatch(entry -> !entry.endsWith(".git"))) {
                    throw new IOException(folder + " exists and is no empty folder; nothing was written");
                }
            }
        }
        String joined = String.join("", words);
        String packageName = "com.example." + joined + (SourceVersion.isKeyword(joined) ? "_" : "");
        Map<String, String> values = Map.of(
                "name", String.join("-", words),
                "core", String.join("_", words),
                "Name",
                        words.stream()
                                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                                .collect(joining()),
                "id", (joined.toUpperCase(Locale.ROOT) + "   ").substring(0, 4),
                "package", packageName,
                "folder", packageName.replace('.', '/'),
                "version", version,
                "home", home.folder().toString().replace("&", "&amp;").replace("<", "&lt;"));
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Path target = folder.resolve(fill(file.getValue(), values));
            Files.createDirectories(target.getParent());
            Files.writeString(target, fill(read(file.getKey()), values), StandardOpenOption.CREATE_NEW);
        }
        return String.join("-", words);
    }

    private String read(String name) throws IOException {
        Path path = Path.of("/META-INF/juggle-templates", name().toLowerCase(Locale.ROOT), name + ".txt")
                .normalize();
        try (InputStream in = requireNonNull(Template.class.getResourceAsStream(path.toString()), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    private static String fill(String text, Map<String, String> values) {
        return Pattern.compile("@(\\w+)@")
                .matcher(text)
                .replaceAll(key -> Matcher.quoteReplacement(values.getOrDefault(key.group(1), key.group())));
    }
}
