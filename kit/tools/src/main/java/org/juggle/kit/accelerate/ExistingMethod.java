package org.juggle.kit.accelerate;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.compiler.Compiler;
import org.juggle.compiler.Target;
import org.juggle.compiler.bytecode.Classes;
import org.juggle.compiler.bytecode.Code;
import org.juggle.compiler.bytecode.Translation;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.refusal.Refusal;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A static method on a class path, which has been seen to compile. */
public record ExistingMethod(Classes classes, Code code) {
    private static final Pattern NAME = Pattern.compile("\\s*([^#\\s]+)#([^(\\s]+)\\s*(?:\\((.*)\\))?\\s*");

    /**
     * Takes {@code CLASS#METHOD}, or {@code CLASS#METHOD(long,int)} for one of several.
     *
     * @throws Refusal if there is no such method, or it does not compile
     */
    public static ExistingMethod find(Classes classes, String name) throws InterruptedException {
        Matcher parts = NAME.matcher(name);
        if (!parts.matches()) {
            throw refusal(
                    name + " names no method",
                    "Write it as com.example.Hashes#mix, or com.example.Hashes#mix(long,int)");
        }
        ClassNode type = classes.get(internalName(parts.group(1), classes), Origin.NOWHERE);
        List<MethodNode> named = type.methods.stream()
                .filter(method -> method.name.equals(parts.group(2)) && (method.access & Opcodes.ACC_SYNTHETIC) == 0)
                .toList();
        List<MethodNode> meant = named.stream()
                .filter(method -> parts.group(3) == null
                        || parametersOf(method.desc).equals(parts.group(3).replaceAll("\\s", "")))
                .toList();
        if (meant.size() != 1) {
            Stream<MethodNode> others =
                    named.isEmpty() ? type.methods.stream().filter(ExistingMethod::isStatic) : named.stream();
            String choices = others.filter(method -> !method.name.startsWith("<"))
                    .map(method -> method.name + "(" + parametersOf(method.desc) + ")")
                    .collect(joining(", "));
            throw refusal(
                    parts.group(1)
                            + (meant.isEmpty() ? " has no method " : " has several methods ")
                            + name.substring(name.indexOf('#') + 1),
                    choices.isEmpty() ? "It has no static methods" : "Name one of " + choices);
        }
        Code code = classes.method(type.name, meant.get(0).name, meant.get(0).desc, Origin.NOWHERE);
        requireCallable(code);
        Compiler.compile("trial", classes, null, List.of(code), Target.USUAL);
        return new ExistingMethod(classes, code);
    }

    private static void requireCallable(Code code) {
        if (!isStatic(code.method)) {
            throw refusal(
                    code.label() + " is not static",
                    "Start with juggle new DIR --kind java, and call it from a marked method, on an object in a field");
        } else if (code.method.desc.endsWith("V") && !Translation.hasArrays(code)) {
            throw refusal(
                    code.label() + " returns nothing and takes no array", "Name a method that computes something");
        } else if (isInTheJdk(code.owner.name) && !(code.has(Opcodes.ACC_PUBLIC) && isExported(code.owner))) {
            throw refusal(code.label() + " is the JDK's own", "Name a public method that calls it");
        }
    }

    /** Of a class path as {@code java} takes it, where {@code lib/*} stands for a folder's jars. */
    public static List<Path> entriesOf(String classPath) throws IOException {
        List<Path> entries = new ArrayList<>();
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            Path path = Path.of(entry);
            if (path.endsWith("*") && Files.isDirectory(path.resolveSibling("."))) {
                try (Stream<Path> files = Files.list(path.resolveSibling("."))) {
                    files.filter(file -> file.toString().matches(".*\\.(jar|JAR)"))
                            .sorted()
                            .forEach(entries::add);
                }
            } else {
                entries.add(path);
            }
        }
        return entries;
    }

    static boolean isInTheJdk(String internalName) {
        return ClassLoader.getPlatformClassLoader().getResource(internalName + ".class") != null;
    }

    private static boolean isExported(ClassNode type) {
        return (type.access & Opcodes.ACC_PUBLIC) != 0 && type.name.startsWith("java/");
    }

    /** A nested class may be named as in source. */
    private static String internalName(String given, Classes classes) {
        for (String name = given.replace('.', '/'); ; name = name.replaceFirst("/([^/]*)$", "\\$$1")) {
            if (classes.loader().getResource(name + ".class") != null || !name.contains("/")) {
                return classes.loader().getResource(name + ".class") != null ? name : given.replace('.', '/');
            }
        }
    }

    private static boolean isStatic(MethodNode method) {
        return (method.access & Opcodes.ACC_STATIC) != 0;
    }

    /** As {@link #find} takes them. */
    public static String parametersOf(String descriptor) {
        return Stream.of(Type.getArgumentTypes(descriptor))
                .map(Type::getClassName)
                .collect(joining(","));
    }

    private static Refusal refusal(String problem, String remedy) {
        return new Refusal(Origin.NOWHERE, problem, remedy);
    }
}
