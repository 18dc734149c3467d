package org.juggle.compiler.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.juggle.comodule.Accelerate;
import org.juggle.compiler.Compilation;
import org.juggle.compiler.Compiler;
import org.juggle.compiler.Refusal;
import org.juggle.compiler.Target;
import org.juggle.compiler.bytecode.Classes;
import org.juggle.compiler.bytecode.Code;
import org.juggle.compiler.graph.Origin;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/**
 * A class with methods that are marked {@link Accelerate}.
 *
 * @param service the interface that has those methods
 */
public record MarkedClass(Classes classes, ClassNode type, ClassNode service, List<Code> methods) {
    /** In the order of their names. */
    public static List<MarkedClass> in(Path folder, Classes classes) throws IOException {
        List<MarkedClass> marked = new ArrayList<>();
        try (Stream<Path> tree = Files.isDirectory(folder) ? Files.walk(folder) : Stream.empty()) {
            for (Path file : tree.filter(path -> path.toString().endsWith(".class"))
                    .sorted()
                    .toList()) {
                // Only these are parsed, so a project with no marks may hold class files of any version.
                if (Files.readString(file, ISO_8859_1).contains(Type.getDescriptor(Accelerate.class))) {
                    String name = folder.relativize(file).toString().replaceFirst("\\.class$", "");
                    of(classes.get(name, Origin.NOWHERE), classes).ifPresent(marked::add);
                }
            }
        }
        for (MarkedClass one : marked) {
            if (marked.stream()
                    .anyMatch(other -> !other.equals(one) && other.coreName().equals(one.coreName()))) {
                throw one.refusal(
                        "two classes would be the service " + one.name(), "Give each an interface of another name");
            }
        }
        return marked;
    }

    private static Optional<MarkedClass> of(ClassNode type, Classes classes) {
        List<Code> methods = type.methods.stream()
                .filter(method -> (method.access & Opcodes.ACC_BRIDGE) == 0 && method.invisibleAnnotations != null)
                .filter(method -> method.invisibleAnnotations.stream()
                        .anyMatch(mark -> mark.desc.equals(Type.getDescriptor(Accelerate.class))))
                .map(method -> classes.method(type.name, method.name, method.desc, Origin.NOWHERE))
                .toList();
        List<ClassNode> services = classes.supertypes(type.name, Origin.NOWHERE).stream()
                .filter(each -> each != type
                        && (each.access & Opcodes.ACC_INTERFACE) != 0
                        && (each.access & Opcodes.ACC_PUBLIC) != 0)
                .toList();
        for (Code method : methods) {
            services = services.stream()
                    .filter(service -> declares(service, method, classes))
                    .toList();
            if (services.isEmpty() || method.has(Opcodes.ACC_STATIC)) {
                throw new Refusal(
                        method.origin(),
                        method.label() + " is marked, but no public interface of its class has all its marked methods",
                        "Declare it in the service's interface; the methods that it calls need no mark");
            }
        }
        return methods.isEmpty()
                ? Optional.empty()
                : Optional.of(new MarkedClass(classes, type, services.get(0), methods));
    }

    private static boolean declares(ClassNode service, Code code, Classes classes) {
        return classes.supertypes(service.name, Origin.NOWHERE).stream()
                .filter(each -> (each.access & Opcodes.ACC_INTERFACE) != 0)
                .flatMap(each -> each.methods.stream())
                .anyMatch(method -> method.name.equals(code.method.name) && method.desc.equals(code.method.desc));
    }

    private Refusal refusal(String problem, String remedy) {
        return new Refusal(methods.get(0).origin(), problem, remedy);
    }

    /** {@code MySumService} gives {@code my-sum}. */
    public String name() {
        String simple = service.name.replaceFirst(".*[/$]", "").replaceFirst("(?<=.)Service$", "");
        return simple.replaceAll("(?<=[a-z0-9])(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
    }

    /** What Verilog and the bitstreams' files call it. */
    public String coreName() {
        return name().replaceAll("[^a-z0-9]", "_").replaceFirst("^(?![a-z])", "the");
    }

    public String className() {
        return type.name.replace('/', '.');
    }

    public String driverName() {
        return className().replace('$', '_') + "Driver";
    }

    public Compilation compile(Target target) throws InterruptedException {
        return Compiler.compile(coreName(), classes, newSpecimen(), methods, target);
    }

    private Object newSpecimen() {
        try {
            return Class.forName(className(), true, classes.loader())
                    .getConstructor()
                    .newInstance();
        } catch (InvocationTargetException | LinkageError e) {
            throw refusal(
                    "making a new " + className() + " failed with " + Objects.requireNonNullElse(e.getCause(), e),
                    "The build needs one, to see what it holds");
        } catch (ReflectiveOperationException e) {
            throw refusal(
                    "Juggle cannot make a new " + className() + " for each session",
                    "Make it a public class, with a public constructor that takes no arguments");
        }
    }

    /** Its part of a descriptor. */
    String describe(boolean hasState) {
        String state = "      <state><export method=\"%s\"/><import method=\"%s\"/></state>\n"
                .formatted(DriverClass.EXPORT, DriverClass.IMPORT);
        return """
                    <accelerated-service interface="%s" name="%s" repeatable="true">
                      <java-service>%s</java-service>
                      <fpga-service>
                        <driver>%s</driver>
                        <bitstream>%s_r*.bit</bitstream>
                      </fpga-service>
                %s    </accelerated-service>
                """.formatted(
                service.name.replace('/', '.'), name(), className(), driverName(), coreName(), hasState ? state : "");
    }
}
