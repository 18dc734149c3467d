package org.juggle.compiler.bytecode;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.juggle.compiler.driver.Plan;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.refusal.Refusal;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The class files that a loader sees, the JDK's among them. */
public final class Classes {
    /** A field, with the class that declares it. */
    record Member(String owner, FieldNode field) {
        Plan.Step step() {
            return new Plan.Step(owner.replace('/', '.'), field.name);
        }
    }

    private static final String SUBSTITUTES = Type.getInternalName(Substitutes.class);
    private static final List<String> SUBSTITUTED = List.of("java/util/Arrays", "java/lang/Character");

    private final ClassLoader loader;
    private final Map<String, ClassNode> classes = new HashMap<>();
    private final Map<MethodNode, Code> codes = new HashMap<>();

    public Classes(ClassLoader loader) {
        this.loader = loader;
    }

    /** It sees the JDK and these jars and folders, and nothing of the program that asks. */
    public static URLClassLoader loaderOf(List<Path> classPath) throws IOException {
        List<URL> entries = new ArrayList<>();
        for (Path entry : classPath) {
            entries.add(entry.toUri().toURL());
        }
        return new ProjectLoader(entries.toArray(URL[]::new));
    }

    public ClassLoader loader() {
        return loader;
    }

    /** By its internal name. */
    public ClassNode get(String name, Origin user) {
        return classes.computeIfAbsent(name, first -> parse(name, user));
    }

    /** The file of a class that exists. */
    public byte[] read(String name) throws IOException {
        try (InputStream file = requireNonNull(loaderFor(name).getResourceAsStream(name + ".class"))) {
            return file.readAllBytes();
        }
    }

    private ClassLoader loaderFor(String name) {
        return name.equals(SUBSTITUTES) ? Substitutes.class.getClassLoader() : loader;
    }

    private ClassNode parse(String name, Origin user) {
        if (loaderFor(name).getResource(name + ".class") == null) {
            throw new Refusal(user, "there is no class " + name.replace('/', '.'), "Add its jar to the class path");
        }
        try {
            ClassNode type = new ClassNode();
            new ClassReader(read(name)).accept(type, ClassReader.SKIP_FRAMES);
            if (!type.name.equals(name)) {
                throw new Refusal(
                        user, "the file of " + name + " holds " + type.name, "Name the class with its package");
            }
            return type;
        } catch (IOException | IllegalArgumentException | IndexOutOfBoundsException | NegativeArraySizeException e) {
            throw new Refusal(
                    user,
                    "the class file of " + name.replace('/', '.') + " cannot be read: " + e.getMessage(),
                    "Compile it with javac 8 to 25");
        }
    }

    /** It, and its superclasses. */
    List<ClassNode> lineage(String name, Origin user) {
        List<ClassNode> lineage = new ArrayList<>();
        for (String type = name; type != null; type = get(type, user).superName) {
            lineage.add(get(type, user));
        }
        return lineage;
    }

    /** Its lineage, and then their interfaces, each before those that it extends. */
    public List<ClassNode> supertypes(String name, Origin user) {
        List<ClassNode> types = lineage(name, user);
        for (int at = 0; at < types.size(); at++) {
            types.get(at).interfaces.forEach(own -> types.add(get(own, user)));
        }
        return IntStream.range(0, types.size())
                .filter(at -> types.lastIndexOf(types.get(at)) == at)
                .mapToObj(types::get)
                .toList();
    }

    Member field(FieldInsnNode use, Origin user) {
        for (ClassNode type : supertypes(use.owner, user)) {
            for (FieldNode field : type.fields) {
                if (field.name.equals(use.name) && field.desc.equals(use.desc)) {
                    return new Member(type.name, field);
                }
            }
        }
        throw new Refusal(user, use.owner + " has no field " + use.name, "Build against the library's right version");
    }

    /** The method that a class has or inherits. */
    public Code method(String owner, String name, String descriptor, Origin user) {
        return find(owner, name, descriptor, user, (type, method) -> true);
    }

    /** What a call runs that needs no object to tell it. */
    Code named(MethodInsnNode call, Origin user) {
        boolean isSubstituted = SUBSTITUTED.contains(call.owner)
                && call.getOpcode() == Opcodes.INVOKESTATIC
                && get(SUBSTITUTES, user).methods.stream()
                        .anyMatch(own -> own.name.equals(call.name) && own.desc.equals(call.desc));
        return method(isSubstituted ? SUBSTITUTES : call.owner, call.name, call.desc, user);
    }

    /** What a virtual call runs on an object of this class. */
    Code target(String receiver, MethodInsnNode call, Origin user) {
        Code named = method(call.owner, call.name, call.desc, user);
        if (named.has(Opcodes.ACC_PRIVATE)) {
            return named;
        }
        boolean isOpen = named.has(Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED);
        return find(
                receiver,
                call.name,
                call.desc,
                user,
                (type, method) ->
                        (method.access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_ABSTRACT)) == 0
                                && (isOpen || packageOf(type.name).equals(packageOf(named.owner.name))));
    }

    private static String packageOf(String name) {
        return name.substring(0, name.lastIndexOf('/') + 1);
    }

    private Code find(
            String owner, String name, String descriptor, Origin user, BiPredicate<ClassNode, MethodNode> suits) {
        for (ClassNode type : supertypes(owner, user)) {
            for (MethodNode method : type.methods) {
                if (method.name.equals(name) && method.desc.equals(descriptor) && suits.test(type, method)) {
                    return codes.computeIfAbsent(method, first -> new Code(type, method));
                }
            }
        }
        throw new Refusal(
                user,
                "the call of " + owner.replace('/', '.') + "." + name + " has no bytecode behind it",
                "Call a plain Java method");
    }
}
