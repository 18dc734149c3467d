package org.juggle.flow.hdl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.flow.hdl.SourceFile.Language;

/** The files in some folders, and which of them a module needs. So testbenches and other copies do no harm. */
public final class Sources {
    /** In a project, this lists the files that win where several could be meant. */
    public static final String PREFERENCES = "use.txt";

    /** HLS copies its output into these folders, and changes it a little. */
    private static final Pattern HLS_COPY = Pattern.compile("(^|/)(impl|sim)/(ip/hdl/)?(verilog|vhdl)/");

    private static final Pattern TABLE = Pattern.compile("(?i).*\\.(mem|vmem|hex|dat)");
    private static final long LARGEST_TABLE_BYTES = 16 << 20;

    private final Path root;
    private final Choices choices;
    private final NamedFiles named;
    private final List<SourceFile> files = new ArrayList<>();
    private final List<Path> others = new ArrayList<>();
    private final Map<Path, SourceFile> byPath = new HashMap<>();
    private final Map<String, List<SourceFile>> byName = new HashMap<>();
    private boolean keepsToTheNamedFiles;

    /** The folders are relative to {@code root}. Where two declare a name, the earlier wins. */
    public Sources(Path root, List<Path> folders) throws IOException {
        this(root, folders, List.of());
    }

    /** {@code preferred} are files and folders that the author has named. They may lie anywhere. */
    public Sources(Path root, List<Path> folders, List<Path> preferred) throws IOException {
        this.root = root.toAbsolutePath().normalize();
        Set<Path> paths = new LinkedHashSet<>();
        for (Path place : Stream.concat(folders.stream(), preferred.stream()).toList()) {
            visibleFilesIn(this.root.resolve(place).normalize()).forEach(file -> paths.add(this.root.relativize(file)));
        }
        for (Path path : paths) {
            SourceFile.read(this.root, path).ifPresentOrElse(files::add, () -> others.add(path));
        }
        this.choices = new Choices(folders, preferred);
        this.named = new NamedFiles(this.root, List.copyOf(paths), choices);
        files.forEach(file -> byPath.put(file.path(), file));
        for (SourceFile file : files) {
            file.declared()
                    .forEach(name -> byName.computeIfAbsent(name.toLowerCase(Locale.ROOT), key -> new ArrayList<>())
                            .add(file));
        }
    }

    private static List<Path> visibleFilesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return Files.isRegularFile(folder) ? List.of(folder) : List.of();
        }
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(folder, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) throws IOException {
                return !inner.equals(folder) && Files.isHidden(inner)
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                if (attributes.isRegularFile() && !Files.isHidden(file)) {
                    found.add(file);
                }
                return FileVisitResult.CONTINUE;
            }

            /** Such as a link to a folder above. If a module lies there, Verilator names it as missing. */
            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                return FileVisitResult.CONTINUE;
            }
        });
        return found.stream().sorted().toList();
    }

    public Path root() {
        return root;
    }

    public List<SourceFile> files() {
        return files;
    }

    /** The files that are no HDL. */
    public List<Path> others() {
        return others;
    }

    public Choices choices() {
        return choices;
    }

    /** Says that the preferred files are all that the author compiles, as those of a file list are. */
    public void keepToTheNamedFiles() {
        keepsToTheNamedFiles = true;
    }

    boolean isLeftOut(Path file) {
        return keepsToTheNamedFiles && !choices.preferred().contains(file);
    }

    NamedFiles named() {
        return named;
    }

    /** An include is Verilog, whatever its name. */
    SourceFile header(Path path) throws IOException {
        SourceFile known = byPath.get(path);
        if (known == null) {
            known = new SourceFile(path, Language.VERILOG, Files.readString(root.resolve(path), ISO_8859_1));
            byPath.put(path, known);
        }
        return known;
    }

    /** The likeliest of the files that declare a name. A {@link Design} is stricter. */
    public Optional<SourceFile> declaring(String name) {
        return candidatesFor(name, Language.VERILOG).stream().min(orderForTop(name));
    }

    List<SourceFile> candidatesFor(String name, Language ofUser) {
        return byName.getOrDefault(name.toLowerCase(Locale.ROOT), List.of()).stream()
                .filter(file -> ofUser == Language.VHDL || file.declares(name))
                .toList();
    }

    private Comparator<SourceFile> orderFor(String name, Language ofUser) {
        return Comparator.comparingInt((SourceFile file) -> choices.rankOf(file.path()))
                .thenComparing(file -> file.isStub(name))
                .thenComparingInt(file -> choices.preferenceOf(file.path()))
                .thenComparing(file -> file.language() != Language.VENDOR_IP)
                .thenComparing(file -> file.language() != ofUser);
    }

    private Comparator<SourceFile> orderForTop(String name) {
        return orderFor(name, Language.VERILOG)
                .thenComparing(file -> file.text().contains("hls_ip_")
                        && HLS_COPY.matcher(file.path().toString()).find())
                .thenComparing(file -> Choices.isForTests(file.path()));
    }

    /** Two tops that are alike still differ if their parts do. */
    SourceFile chooseTop(String name) throws IOException, DesignException {
        List<SourceFile> candidates = candidatesFor(name, Language.VERILOG);
        if (candidates.isEmpty()) {
            throw new DesignException("there is no module " + name);
        }
        Comparator<SourceFile> order = orderForTop(name);
        SourceFile best = Collections.min(candidates, order);
        return choices.among(
                "the module " + name,
                candidates,
                SourceFile::path,
                order,
                file -> candidates.stream()
                                                .filter(other -> order.compare(best, other) == 0)
                                                .count()
                                        == 1
                                || order.compare(best, file) != 0
                        ? file.essenceOf(name)
                        : new Needs(this, file)
                                .all().stream().map(SourceFile::essence).collect(toSet()));
    }

    SourceFile choose(String name, SourceFile user) throws IOException, DesignException {
        return choices.among(
                "the module " + name,
                candidatesFor(name, user.language()),
                SourceFile::path,
                orderFor(name, user.language()).thenComparing(SourceFile::path, Choices.nearnessTo(user.path())),
                file -> file.essenceOf(name));
    }

    /** Among files that are all part of one design, none is nearer than another. */
    SourceFile chooseWithin(String name, List<SourceFile> candidates) throws IOException, DesignException {
        return choices.among(
                "the module " + name,
                candidates,
                SourceFile::path,
                orderFor(name, Language.VERILOG),
                file -> file.essenceOf(name));
    }

    /** The modules that nothing but a testbench instantiates. */
    public List<String> tops() {
        return topsAmong(files);
    }

    public static List<String> topsAmong(List<SourceFile> files) {
        List<SourceFile> forReal = files.stream()
                .filter(file -> !Choices.isForTests(file.path()) && !file.isTestbench())
                .toList();
        List<SourceFile> candidates = forReal.isEmpty() ? files : forReal;
        Set<String> used = new HashSet<>();
        candidates.forEach(file -> file.used().forEach(name -> used.add(name.toLowerCase(Locale.ROOT))));
        return candidates.stream()
                .filter(file -> file.language() != Language.VENDOR_IP)
                .sorted(Comparator.comparing(SourceFile::language))
                .flatMap(file -> file.tops().stream())
                .filter(module -> used.add(module.toLowerCase(Locale.ROOT)))
                .toList();
    }

    /** The other files that these may read by a name that they pass on or put together. */
    List<Path> likelyTablesOf(Collection<SourceFile> users) throws IOException {
        boolean readsTables = users.stream().anyMatch(SourceFile::makesUpNamesOfTables);
        String code = users.stream()
                .map(user -> SourceFile.INCLUDE
                        .matcher(SourceFile.TABLE.matcher(user.code()).replaceAll(""))
                        .replaceAll(""))
                .collect(joining())
                .toLowerCase(Locale.ROOT);
        List<Path> tables = new ArrayList<>();
        for (Path file : others) {
            String name = file.getFileName().toString().toLowerCase(Locale.ROOT);
            boolean isLikely = readsTables && TABLE.matcher(name).matches() && !Choices.isForTests(file);
            if ((isLikely || code.contains(name + '"')) && Files.size(root.resolve(file)) <= LARGEST_TABLE_BYTES) {
                tables.add(file);
            }
        }
        return tables;
    }
}
