package org.juggle.flow.hdl;

import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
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
    private static final Pattern FOR_TESTS =
            Pattern.compile("(?i)(^|[/_.])(tbs?|tests?|testbench(es)?|bench|c?sim|simulation|formal|autotb)([/_.]|$)");
    private static final Pattern TABLE = Pattern.compile("(?i).*\\.(mem|vmem|hex|dat)");
    private static final long LARGEST_TABLE_BYTES = 16 << 20;

    private final Path root;
    private final List<Path> folders;
    private final List<SourceFile> files = new ArrayList<>();
    private final List<Path> others = new ArrayList<>();
    private final Map<String, List<SourceFile>> byName = new HashMap<>();

    /** The folders are relative to {@code root}. Where two declare a name, the earlier wins. */
    public Sources(Path root, List<Path> folders) throws IOException {
        this.root = root;
        this.folders = folders;
        for (Path folder : folders) {
            for (Path file : visibleFilesIn(root.resolve(folder))) {
                Path path = folder.resolve(file);
                SourceFile.read(root, path).ifPresentOrElse(files::add, () -> others.add(path));
            }
        }
        for (SourceFile file : files) {
            file.declared()
                    .forEach(name -> byName.computeIfAbsent(name.toLowerCase(Locale.ROOT), key -> new ArrayList<>())
                            .add(file));
        }
    }

    private static List<Path> visibleFilesIn(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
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
                    found.add(folder.relativize(file));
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

    public Optional<SourceFile> declaring(String name) {
        return declaring(name, Path.of(""), Language.VERILOG);
    }

    private Optional<SourceFile> declaring(String name, Path user, Language language) {
        return byName.getOrDefault(name.toLowerCase(Locale.ROOT), List.of()).stream()
                .filter(file -> language == Language.VHDL || file.declares(name))
                .min(Comparator.comparingInt((SourceFile file) -> rankOf(file.path()))
                        .thenComparing(file -> file.language() != Language.VENDOR_IP)
                        .thenComparing(file -> file.language() != language)
                        .thenComparing(SourceFile::path, nearnessTo(user))
                        .thenComparing(
                                file -> !file.path().getFileName().toString().startsWith(name + ".")));
    }

    private int rankOf(Path file) {
        return (int)
                folders.stream().takeWhile(folder -> !file.startsWith(folder)).count();
    }

    private static Comparator<Path> nearnessTo(Path user) {
        return Comparator.comparing((Path file) -> isForTests(file) && !isForTests(user))
                .thenComparingInt(file -> -sharedFolders(file, user))
                .thenComparingInt(Path::getNameCount);
    }

    private static int sharedFolders(Path one, Path other) {
        int shared = 0;
        while (shared + 1 < Math.min(one.getNameCount(), other.getNameCount())
                && one.getName(shared).equals(other.getName(shared))) {
            shared++;
        }
        return shared;
    }

    private static boolean isForTests(Path file) {
        return FOR_TESTS.matcher(file.toString()).find();
    }

    /** The modules that nothing but a testbench instantiates. */
    public List<String> tops() {
        List<SourceFile> forReal = files.stream()
                .filter(file -> !isForTests(file.path()) && !file.isTestbench())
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

    /** What a file needs, itself included. */
    public Needs neededBy(SourceFile top) {
        Needs needs = new Needs(new LinkedHashSet<>(), new LinkedHashSet<>(), new LinkedHashSet<>());
        visit(top, needs);
        Set<String> undefined = new HashSet<>();
        needs.all.forEach(file -> undefined.addAll(file.macrosUsed()));
        needs.all.forEach(file -> undefined.removeAll(file.macrosDefined()));
        // Some projects compile a file of macros first, and include it nowhere.
        for (SourceFile file : files) {
            if (file.modules().isEmpty() && !isForTests(file.path()) && undefined.removeAll(file.macrosDefined())) {
                visit(file, needs);
                needs.first.add(file);
            }
        }
        return needs;
    }

    /**
     * The files of a design.
     *
     * @param all each before those that it uses
     * @param first the packages and macros, in the order to compile them
     * @param included those that another file includes
     */
    public record Needs(Set<SourceFile> all, Set<SourceFile> first, Set<SourceFile> included) {}

    private void visit(SourceFile file, Needs needs) {
        if (!needs.all.add(file)) {
            return;
        }
        for (String name : file.includes()) {
            header(name, file).ifPresent(header -> {
                needs.included.add(header);
                visit(header, needs);
            });
        }
        for (String name : file.used()) {
            if (needs.all.stream().noneMatch(known -> known.declares(name) && known.language() == file.language())) {
                declaring(name, file.path(), file.language()).ifPresent(other -> visit(other, needs));
            }
        }
        if (file.language() == Language.VHDL) {
            file.declared()
                    .forEach(name -> files.stream()
                            .filter(other -> other.completes(name))
                            .min(Comparator.comparing(SourceFile::path, nearnessTo(file.path())))
                            .ifPresent(body -> visit(body, needs)));
        }
        if (file.hasPackage()) {
            needs.first.add(file);
        }
    }

    private Optional<SourceFile> header(String name, SourceFile user) {
        Path tail = tailOf(name);
        return files.stream()
                .filter(file -> file.path().endsWith(tail))
                .min(Comparator.comparingInt((SourceFile file) -> rankOf(file.path()))
                        .thenComparing(SourceFile::path, nearnessTo(user.path())));
    }

    private static Path tailOf(String include) {
        return Path.of(include.replace('\0', '?').replaceFirst("^(\\.{1,2}/)+", ""));
    }

    /** The folders in which each include of these files is found under the name that it is given. */
    List<Path> includeFolders(Collection<SourceFile> users) {
        Set<Path> found = new LinkedHashSet<>();
        for (SourceFile user : users) {
            for (String name : user.includes()) {
                Path tail = tailOf(name);
                Stream.concat(header(name, user).map(SourceFile::path).stream(), others.stream())
                        .filter(file -> file.endsWith(tail))
                        .findFirst()
                        .ifPresent(file -> found.add(folderOf(file, tail.getNameCount())));
                found.add(folderOf(user.path(), 1));
            }
        }
        return List.copyOf(found);
    }

    private static Path folderOf(Path file, int levelsUp) {
        int kept = file.getNameCount() - levelsUp;
        return kept > 0 ? file.subpath(0, kept) : Path.of(".");
    }

    /** The other files that these name, or that they may read by a name that they put together. */
    public List<Path> tablesOf(Collection<SourceFile> users) throws IOException {
        boolean readsTables = users.stream().anyMatch(user -> user.code().contains("$readmem"));
        List<Path> tables = new ArrayList<>();
        for (Path file : others) {
            String name = file.getFileName().toString();
            boolean isLikely = readsTables && TABLE.matcher(name).matches() && !isForTests(file);
            if ((isLikely || users.stream().anyMatch(user -> user.code().contains(name + '"')))
                    && Files.size(root.resolve(file)) <= LARGEST_TABLE_BYTES) {
                tables.add(file);
            }
        }
        return tables;
    }
}
