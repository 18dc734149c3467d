package org.juggle.compiler.project;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.juggle.compiler.Compilation;
import org.juggle.compiler.driver.CompiledDriver;
import org.juggle.compiler.driver.Plan;
import org.juggle.compiler.graph.Graph;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** What compiled services add to their bundle, by each file's path in it. */
public final class BundleFiles {
    private static final List<Class<?>> OF_THE_DRIVER = List.of(CompiledDriver.class, Graph.class);

    private final Remapper intoTheBundle;

    /** The driver's classes go below the package of this class. */
    public BundleFiles(MarkedClass first) {
        String from = Plan.COMPILER.replace('.', '/');
        String to = first.type().name.replaceFirst("[^/]*$", "") + "juggle/";
        intoTheBundle = new Remapper() {
            @Override
            public String map(String name) {
                return name.startsWith(from) ? to + name.substring(from.length()) : name;
            }
        };
    }

    private byte[] relocated(byte[] file) {
        ClassWriter copy = new ClassWriter(0);
        new ClassReader(file).accept(new ClassRemapper(copy, intoTheBundle), 0);
        return copy.toByteArray();
    }

    /** The driver and its plan. */
    public Map<String, byte[]> driverOf(MarkedClass marked, Compilation compilation) throws IOException {
        String driver = marked.driverName().replace('.', '/');
        return Map.of(
                driver + ".class",
                relocated(new DriverClass(marked).write(compilation)),
                driver + ".plan",
                compilation.plan().toBytes());
    }

    /** Takes the class file as javac or an earlier build left it. */
    public byte[] javaClassOf(MarkedClass marked, Compilation compilation, byte[] file) {
        return relocated(new DriverClass(marked).complete(file, hasState(compilation)));
    }

    private static boolean hasState(Compilation compilation) {
        return !compilation.plan().places().isEmpty();
    }

    public static String descriptorOf(Map<MarkedClass, Compilation> services) {
        return """
                <?xml version="1.0" encoding="UTF-8"?>
                <co-module xmlns="http://flowsgi.inf.ethz.ch/comodules">
                  <accelerated-services>
                %s  </accelerated-services>
                </co-module>
                """.formatted(services.entrySet().stream()
                .map(each -> each.getKey().describe(hasState(each.getValue())))
                .collect(joining()));
    }

    /** The classes that every driver needs. They lose their annotations, whose packages the bundle would import. */
    public Map<String, byte[]> sharedClasses() throws IOException {
        Map<String, byte[]> files = new TreeMap<>();
        Path code = Path.of(URI.create(BundleFiles.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toString()));
        try (FileSystem jar = Files.isDirectory(code) ? null : FileSystems.newFileSystem(code)) {
            for (Class<?> member : OF_THE_DRIVER) {
                String folder = member.getPackageName().replace('.', '/');
                try (Stream<Path> listing = Files.list(jar == null ? code.resolve(folder) : jar.getPath(folder))) {
                    for (Path file : listing.filter(each -> !each.endsWith("package-info.class"))
                            .toList()) {
                        files.put(
                                intoTheBundle.map(folder + "/" + file.getFileName()),
                                relocated(withoutAnnotations(Files.readAllBytes(file))));
                    }
                }
            }
        }
        return files;
    }

    private static byte[] withoutAnnotations(byte[] file) {
        ClassNode type = new ClassNode();
        new ClassReader(file).accept(type, 0);
        type.fields.forEach(field -> field.visibleTypeAnnotations = null);
        Stream.ofNullable(type.recordComponents)
                .flatMap(List::stream)
                .forEach(part -> part.visibleTypeAnnotations = null);
        for (MethodNode method : type.methods) {
            method.visibleTypeAnnotations = null;
            method.visibleLocalVariableAnnotations = null;
            method.instructions.forEach(instruction -> instruction.visibleTypeAnnotations = null);
        }
        ClassWriter copy = new ClassWriter(0);
        type.accept(copy);
        return copy.toByteArray();
    }
}
