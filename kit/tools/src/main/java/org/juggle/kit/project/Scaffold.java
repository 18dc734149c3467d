package org.juggle.kit.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.juggle.framework.Home;

/** A project that is about to be written, with everything named after its folder. */
public final class Scaffold {
    /** Where each template that all kinds have goes. One whose name has a folder is common to them. */
    private static final Map<String, String> FILES = Map.of(
            "../pom.xml", "pom.xml",
            "../gitignore", ".gitignore",
            "Service.java", "src/main/java/@folder@/@Name@Service.java",
            "InJava.java", "src/main/java/@folder@/@Name@InJava.java");
    /** What a core in Verilog needs, and a compiled one does not. */
    private static final Map<String, String> BY_HAND = Map.of(
            "Hardware.java", "src/main/java/@folder@/@Name@Hardware.java",
            "co-module.xml", "src/main/resources/OSGI-INF/co-module.xml");

    private final Path folder;
    private final Map<String, String> values = new HashMap<>();

    /** The folder must be new or empty. Nothing is written yet. */
    public Scaffold(Path folder, Home home, String version) throws IOException {
        this.folder = folder;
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
        values.putAll(Map.of("dependencies", "", "instructions", "", "packages", "*"));
        values.putAll(Map.of(
                "name",
                String.join("-", words),
                "core",
                String.join("_", words),
                "Name",
                words.stream()
                        .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                        .collect(joining()),
                "id",
                (joined.toUpperCase(Locale.ROOT) + "   ").substring(0, 4),
                "package",
                packageName,
                "folder",
                packageName.replace('.', '/'),
                "version",
                version,
                "home",
                home.folder().toString().replace("&", "&amp;").replace("<", "&lt;")));
    }

    public Path folder() {
        return folder;
    }

    /** The service's. */
    public String name() {
        return fill("@name@");
    }

    public String coreName() {
        return fill("@core@");
    }

    /** Says what {@code @key@} stands for. */
    public void set(String key, String value) {
        values.put(key, value);
    }

    /** By this instruction for bnd, the bundle gets a copy of the library code that its core was compiled from. */
    public void carry(String instruction) {
        set("instructions", "            " + instruction + "\n");
        // A library may name others that it never needs.
        set("packages", "org.juggle.*, *;resolution:=optional");
    }

    /** As {@link #writeTemplates}, for a project whose core is in Verilog. */
    public void writeTemplatesByHand(String kind, Map<String, String> others) throws IOException {
        Map<String, String> all = new HashMap<>(BY_HAND);
        all.putAll(others);
        writeTemplates(kind, all);
    }

    /** Writes the templates of a kind: those that all have, and {@code others}, each by where it goes. */
    public void writeTemplates(String kind, Map<String, String> others) throws IOException {
        for (Map<String, String> files : List.of(FILES, others)) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                write(fill(file.getValue()), fill(read(kind, file.getKey())));
            }
        }
    }

    public void write(String file, String text) throws IOException {
        Path target = folder.resolve(file);
        Files.createDirectories(target.getParent());
        Files.writeString(target, text, StandardOpenOption.CREATE_NEW);
    }

    private static String read(String kind, String name) throws IOException {
        Path path = Path.of("/META-INF/juggle-templates", kind, name + ".txt").normalize();
        try (InputStream in = requireNonNull(Scaffold.class.getResourceAsStream(path.toString()), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    public String fill(String text) {
        return Pattern.compile("@(\\w+)@")
                .matcher(text)
                .replaceAll(key -> Matcher.quoteReplacement(values.getOrDefault(key.group(1), key.group())));
    }
}
