package org.juggle.system.release;

import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.differ.DiffPluginImpl;
import aQute.bnd.osgi.Builder;
import aQute.bnd.service.diff.Delta;
import aQute.bnd.service.diff.Diff;
import aQute.bnd.service.diff.Tree;
import aQute.bnd.service.diff.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.juggle.framework.Home;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds each package that the manual shows to its record in {@code config/api}, by bnd's rules for semantic versions.
 */
class PublicApiTest {
    private static final Path RECORDS = Path.of(System.getProperty("juggle.root"), "config", "api");
    private static final DiffPluginImpl DIFFER = new DiffPluginImpl();
    private static final Map<String, Tree> PACKAGES = new TreeMap<>();

    @BeforeAll
    static void readTheDistribution() throws Exception {
        try (Builder builder = new Builder();
                Stream<Path> files = Files.walk(Home.fromProperty().folder())) {
            for (Path jar : files.filter(file -> file.toString()
                            .matches(".*/(lib|bundles/(api|core|jce)|org/juggle/juggle/[\\d.]+)/[^/]*\\d\\.jar"))
                    .toList()) {
                builder.addClasspath(jar.toFile());
            }
            builder.setProperty("Export-Package", "org.juggle.*;-split-package:=first");
            builder.setProperty("Bundle-Version", "0.0.0");
            builder.setProperty("-nodefaultversion", "true");
            for (Tree found : DIFFER.tree(builder.build()).get("<api>").getChildren()) {
                if (packages().contains(found.getName())) {
                    PACKAGES.put(found.getName(), DIFFER.deserialize(withoutTheJdk(found.serialize())));
                }
            }
        }
    }

    /** What a class inherits from the JDK differs from one JDK to the next. */
    private static Tree.Data withoutTheJdk(Tree.Data node) throws ClassNotFoundException {
        Set<String> inherited = new HashSet<>();
        List<Class<?>> supertypes = new ArrayList<>(List.of(Object.class));
        for (Tree.Data child : node.children) {
            if ((child.type == Type.EXTENDS || child.type == Type.IMPLEMENTS) && child.name.startsWith("java.")) {
                supertypes.add(Class.forName(child.name));
            }
        }
        for (Class<?> type : supertypes) {
            Stream.of(type.getDeclaredMethods()).forEach(method -> inherited.add(method.getName()));
            Stream.of(type.getDeclaredFields()).forEach(field -> inherited.add(field.getName()));
        }
        List<Tree.Data> own = new ArrayList<>();
        for (Tree.Data child : node.children) {
            boolean isMember = child.type == Type.METHOD || child.type == Type.FIELD;
            if (!isMember || !inherited.contains(child.name.replaceFirst("\\(.*", ""))) {
                own.add(withoutTheJdk(child));
            }
        }
        node.children = own.toArray(Tree.Data[]::new);
        return node;
    }

    private static String versionOf(Tree api) {
        return Stream.of(api.getChildren())
                .filter(child -> child.getType() == Type.VERSION)
                .map(Tree::getName)
                .findFirst()
                .orElse("");
    }

    static Set<String> packages() throws IOException {
        try (Stream<Path> records = Files.list(RECORDS)) {
            return records.map(file -> file.getFileName().toString().replace(".txt", ""))
                    .collect(Collectors.toCollection(TreeSet::new));
        }
    }

    @ParameterizedTest
    @MethodSource("packages")
    void itBreaksNoProgramAndItsVersionTellsOfAdditions(String name) throws Exception {
        Path record = RECORDS.resolve(name + ".txt");
        assertThat(PACKAGES).containsKey(name);
        // An emptied record is a break that has been decided on.
        if (Files.size(record) != 0) {
            assertThat(objections(PACKAGES.get(name), Files.readString(record))).isEmpty();
        }
        if (Boolean.getBoolean("juggle.recordApi")) {
            Files.writeString(record, write(PACKAGES.get(name).serialize(), ""));
        }
        assertThat(record)
                .as("docs/contributing.md says how to record an addition")
                .hasContent(write(PACKAGES.get(name).serialize(), ""));
    }

    @Test
    void aRemovedMethodOrAnAdditionUnderTheOldVersionIsNoticed() throws Exception {
        Tree now = PACKAGES.get("org.juggle.comodule");
        String record = write(now.serialize(), "");

        assertThat(objections(now, record.replace("packetLimit()", "gone()")))
                .anyMatch(line -> line.contains("gone()"));
        assertThat(objections(now, record.replaceFirst(".*packetLimit\\(\\).*\n", "")))
                .singleElement()
                .asString()
                .contains("version");
    }

    private static List<String> objections(Tree now, String record) throws Exception {
        Tree before = DIFFER.deserialize(read(new ArrayDeque<>(record.lines().toList())));
        Diff diff = now.diff(before);
        Diff.Ignore versions = part -> part.getType() == Type.VERSION;
        Delta delta = diff.getDelta(versions);
        if (delta == Delta.MAJOR) {
            return changes(diff).toList();
        }
        return delta == Delta.MINOR && versionOf(now).equals(versionOf(before))
                ? List.of("an addition needs a new minor version")
                : List.of();
    }

    private static Stream<String> changes(Diff diff) {
        if (diff.getDelta() == Delta.ADDED || diff.getDelta() == Delta.REMOVED) {
            return Stream.of(diff.getName() + " " + diff.getDelta());
        }
        return diff.getChildren().stream().flatMap(PublicApiTest::changes).map(change -> diff.getName() + " " + change);
    }

    /** A line for each node: its kind, what adding and removing it mean, and its name. Leaves follow after tabs. */
    private static String write(Tree.Data node, String indent) {
        StringBuilder text = new StringBuilder(indent + label(node));
        Stream.of(node.children)
                .filter(child -> child.children.length == 0 && node.type != Type.PACKAGE)
                .forEach(leaf -> text.append("\t").append(label(leaf)));
        text.append("\n");
        Stream.of(node.children)
                .filter(child -> child.children.length != 0 || node.type == Type.PACKAGE)
                .forEach(child -> text.append(write(child, indent + " ")));
        return text.toString();
    }

    private static String label(Tree.Data node) {
        return node.type + " " + node.add + " " + node.rem + " " + node.name;
    }

    private static Tree.Data read(Deque<String> lines) {
        String line = lines.pop();
        String deeper = line.replaceFirst("\\S.*", " ");
        List<Tree.Data> nodes = new ArrayList<>(Stream.of(line.stripLeading().split("\t"))
                .map(PublicApiTest::parse)
                .toList());
        while (!lines.isEmpty() && lines.peek().startsWith(deeper)) {
            nodes.add(read(lines));
        }
        Tree.Data node = nodes.remove(0);
        node.children = nodes.toArray(Tree.Data[]::new);
        return node;
    }

    private static Tree.Data parse(String label) {
        String[] words = label.split(" ", 4);
        Tree.Data node = new Tree.Data();
        node.type = Type.valueOf(words[0]);
        node.add = Delta.valueOf(words[1]);
        node.rem = Delta.valueOf(words[2]);
        node.name = words[3];
        node.children = new Tree.Data[0];
        return node;
    }
}
