package org.juggle.kit.accelerate;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.lang.model.SourceVersion;
import org.juggle.compiler.bytecode.Code;
import org.juggle.compiler.bytecode.Translation;
import org.juggle.compiler.refusal.Refusal;
import org.juggle.kit.project.Scaffold;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** Writes a project whose service is an existing method, and for a method of numbers also its form for arrays. */
public final class Acceleration {
    private static final String JAR = "lib/original.jar";
    private static final String DEPENDENCY = """
                <dependency>
                  <groupId>com.example</groupId>
                  <artifactId>original</artifactId>
                  <version>1</version>
                  <scope>system</scope>
                  <systemPath>${project.basedir}/%s</systemPath>
                </dependency>
            """.formatted(JAR);

    private final MethodNode method;
    private final List<Type> types;
    private final List<String> names = new ArrayList<>();
    private final String original;

    private Acceleration(Code code, String owner) {
        method = code.method;
        types = List.of(Type.getArgumentTypes(method.desc));
        original = owner + "." + method.name;
        int slot = 0;
        for (Type type : types) {
            String name = code.nameOf(slot, 0);
            boolean isFree = isPlainName(name)
                    && !names.contains(name)
                    && !List.of("at", "results", owner.replaceFirst("\\..*", ""))
                            .contains(name);
            names.add(isFree ? name : "argument" + (names.size() + 1));
            slot += type.getSize();
        }
    }

    private static boolean isPlainName(String name) {
        return SourceVersion.isIdentifier(name) && !SourceVersion.isKeyword(name);
    }

    /** Writes nothing if it throws a {@link Refusal}. */
    public static void write(ExistingMethod existing, Scaffold project) throws IOException {
        Code code = existing.code();
        OriginalClasses classes = new OriginalClasses(existing, project.fill("@package@"));
        if (!SourceVersion.isName(classes.sourceName()) || !isPlainName(code.method.name)) {
            throw new Refusal(
                    code.origin(),
                    "Java source cannot name this method",
                    "Call it from a method with a plain name, and take that");
        }
        Acceleration source = new Acceleration(code, classes.sourceName());
        boolean hasArrayForm = !Translation.hasArrays(code) && !source.types.isEmpty();
        boolean isCopied = !ExistingMethod.isInTheJdk(code.owner.name);
        project.set("original", source.original);
        project.set("dependencies", isCopied ? DEPENDENCY : "");
        if (isCopied) {
            project.carry("-includeresource: @" + JAR);
        }
        project.set(
                "declarations",
                "    " + source.signature("") + ";\n"
                        + (hasArrayForm
                                ? "\n    /** The same for each index of arrays of one length. */\n    "
                                        + source.signature("[]") + ";\n"
                                : ""));
        project.set("methods", source.plainForm() + (hasArrayForm ? "\n" + source.arrayForm() : ""));
        project.writeTemplates("existing", Map.of("README.md", "README.md"));
        if (isCopied) {
            Files.createDirectories(project.folder().resolve(JAR).getParent());
            classes.writeJar(project.folder().resolve(JAR));
        }
    }

    private String signature(String brackets) {
        String parameters = IntStream.range(0, types.size())
                .mapToObj(at -> types.get(at).getClassName() + brackets + " " + names.get(at))
                .collect(joining(", "));
        return Type.getReturnType(method.desc).getClassName() + brackets + " " + method.name + "(" + parameters + ")"
                + (method.exceptions.isEmpty() ? "" : " throws Exception");
    }

    private String plainForm() {
        return """
                    @Accelerate
                    @Override
                    public %s {
                        %s%s(%s);
                    }
                """.formatted(
                        signature(""), method.desc.endsWith("V") ? "" : "return ", original, String.join(", ", names));
    }

    private String arrayForm() {
        String length = names.get(0) + ".length";
        String check = """
                        if (%s) {
                            throw new IllegalArgumentException("the arrays differ in length");
                        }
                """.formatted(names.stream()
                .skip(1)
                .map(name -> name + ".length != " + length)
                .collect(joining(" || ")));
        String result = Type.getReturnType(method.desc).getClassName();
        return """
                    @Accelerate
                    @Override
                    public %s {
                %s        %s[] results = new %3$s[%s];
                        for (int at = 0; at < results.length; at++) {
                            results[at] = %s(%s);
                        }
                        return results;
                    }
                """.formatted(
                        signature("[]"),
                        names.size() > 1 ? check : "",
                        result,
                        length,
                        original,
                        names.stream().map(name -> name + "[at]").collect(joining(", ")));
    }
}
