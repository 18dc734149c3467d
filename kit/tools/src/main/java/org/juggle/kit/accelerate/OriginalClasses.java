package org.juggle.kit.accelerate;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Copies a method's class, and all on the class path that it refers to, into one jar for the project. The code stays
 * as it is. Only so that the project can call it, the method becomes public, classes with no package get one, and
 * those of a later javac are marked as Java 17's.
 */
final class OriginalClasses {
    private static final List<String> NOTICES =
            List.of("LICENSE", "LICENSE.txt", "LICENSE.md", "NOTICE", "NOTICE.txt", "NOTICE.md");

    private final ExistingMethod method;
    private final String unnamedPackage;
    private final Set<String> reached = new LinkedHashSet<>();
    /** The method's class, and those that it is nested in, the outermost first. */
    private final Deque<String> nest = new ArrayDeque<>();

    private final Remapper names = new Remapper() {
        @Override
        public String map(String name) {
            reached.add(name);
            return name.contains("/") ? name : unnamedPackage + "/" + name;
        }
    };

    OriginalClasses(ExistingMethod method, String projectPackage) {
        this.method = method;
        this.unnamedPackage = projectPackage.replace('.', '/') + "/original";
        ClassNode type = method.code().owner;
        nest.add(type.name);
        for (int level = 0; level < type.innerClasses.size(); level++) {
            type.innerClasses.stream()
                    .filter(inner -> inner.name.equals(nest.peek()) && inner.outerName != null)
                    .findFirst()
                    .ifPresent(inner -> nest.push(inner.outerName));
        }
    }

    /** How the project's source names the method's class. */
    String sourceName() {
        String outermost = requireNonNull(nest.peek());
        return names.map(outermost).replace('/', '.')
                + method.code().owner.name.substring(outermost.length()).replace('$', '.');
    }

    void writeJar(Path file) throws IOException {
        ClassLoader loader = method.classes().loader();
        reached.addAll(nest);
        Set<String> done = new HashSet<>();
        try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW))) {
            while (done.size() < reached.size()) {
                for (String name : List.copyOf(reached)) {
                    URL source = done.add(name) && !ExistingMethod.isInTheJdk(name)
                            ? loader.getResource(name + ".class")
                            : null;
                    if (source != null) {
                        jar.putNextEntry(new ZipEntry(names.map(name) + ".class"));
                        jar.write(copy(method.classes().read(name)));
                    }
                }
            }
            for (String notice : NOTICES) {
                List<URL> texts = Collections.list(loader.getResources("META-INF/" + notice));
                for (int at = 0; at < texts.size(); at++) {
                    jar.putNextEntry(new ZipEntry("META-INF/original/" + at + "/" + notice));
                    try (InputStream text = texts.get(at).openStream()) {
                        text.transferTo(jar);
                    }
                }
            }
        }
    }

    private byte[] copy(byte[] file) {
        ClassNode type = new ClassNode();
        new ClassReader(file).accept(type, 0);
        // The upper half marks preview features, which only their own JDK runs.
        type.version = type.version >>> Short.SIZE == 0 ? Math.min(type.version, Opcodes.V17) : type.version;
        type.access = nest.contains(type.name) ? opened(type.access) : type.access;
        type.innerClasses.stream()
                .filter(inner -> nest.contains(inner.name))
                .forEach(inner -> inner.access = opened(inner.access));
        MethodNode wanted = method.code().method;
        type.methods.stream()
                .filter(own -> type.name.equals(method.code().owner.name)
                        && own.name.equals(wanted.name)
                        && own.desc.equals(wanted.desc))
                .forEach(own -> own.access = opened(own.access));
        ClassWriter copy = new ClassWriter(0);
        type.accept(new ClassRemapper(copy, names));
        return copy.toByteArray();
    }

    private static int opened(int access) {
        return (access & ~(Opcodes.ACC_PRIVATE | Opcodes.ACC_PROTECTED)) | Opcodes.ACC_PUBLIC;
    }
}
