package org.juggle.generator;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Matcher;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.juggle.comodule.Region;
import org.juggle.comodule.driver.Core;

/** The subclass that implements an abstract {@link Core} class. */
final class DriverSource {
    private static final String TEMPLATE = """
            %1$s
            import org.juggle.comodule.driver.CoreAccess;

            /** Generated from {@link %2$s}. */
            %3$spublic final class %4$s extends %2$s implements org.juggle.comodule.Forgetful {
                private final CoreAccess core;

                public %4$s(org.juggle.comodule.Region region) {
                    super(%5$s);
                    core = new CoreAccess(region, %6$dL%7$s);
                }

                @Override
                public void forget() {
                    %8$score.forget();
                }
            %9$s}
            """;
    private static final String STATE_METHODS = """

                public int[] save() {
                    return core.save();
                }

                public void restore(int[] saved) {
                    core.restore(saved);
                }
            """;

    private final TypeElement type;
    private final Core core;
    private final RegisterMap registers;
    private final Elements elements;
    private final Types types;
    private final List<ExecutableElement> methods;

    DriverSource(TypeElement type, Core core, RegisterMap registers, Elements elements, Types types) {
        this.types = types;
        this.type = type;
        this.core = core;
        this.registers = registers;
        this.elements = elements;
        this.methods = ElementFilter.methodsIn(elements.getAllMembers(type));
    }

    private String simpleName() {
        return type.getSimpleName().toString().replaceFirst("Hardware$", "") + "Driver";
    }

    String qualifiedName() {
        return type.getQualifiedName().toString().replaceFirst("[^.]+$", Matcher.quoteReplacement(simpleName()));
    }

    String text() throws Mistake {
        Mistake.unless(
                type.getKind().isClass()
                        && type.getNestingKind() == NestingKind.TOP_LEVEL
                        && type.getTypeParameters().isEmpty(),
                type,
                "a driver is generated from an abstract top-level class without type parameters");
        String state = registers.all().stream()
                .filter(RegisterMap.Entry::state)
                .map(entry -> ", " + entry.hex() + ", " + entry.words())
                .collect(joining());
        Mistake.unless(
                !core.exportsState() || !state.isEmpty(), type, "to export state, mark a register with state = true");
        StringBuilder body = new StringBuilder(core.exportsState() ? STATE_METHODS : "");
        for (ExecutableElement method : methods) {
            if (needsABody(method)) {
                body.append(new MethodSource(method, type, registers, core.exportsState(), elements, types).text());
            }
        }
        String packageName = elements.getPackageOf(type).getQualifiedName().toString();
        boolean forgets = methods.stream().anyMatch(method -> isCalled("forget", method) && !isAbstract(method));
        return TEMPLATE.formatted(
                packageName.isEmpty() ? "" : "package " + packageName + ";\n",
                type.getSimpleName(),
                core.id().isEmpty()
                        ? ""
                        : "@org.juggle.comodule.CoreId(value = \"" + core.id() + "\", version = " + core.version()
                                + ")\n",
                simpleName(),
                superArgument(),
                core.deadline(),
                state,
                forgets ? "super.forget();\n        " : "",
                body);
    }

    private boolean needsABody(ExecutableElement method) {
        boolean provided = isCalled("forget", method)
                || (core.exportsState() && method.getSimpleName().toString().matches("save|restore"));
        return isAbstract(method)
                && !provided
                && methods.stream().noneMatch(other -> elements.overrides(other, method, type));
    }

    private static boolean isCalled(String name, ExecutableElement method) {
        return method.getSimpleName().contentEquals(name)
                && method.getParameters().isEmpty();
    }

    private static boolean isAbstract(ExecutableElement method) {
        return method.getModifiers().contains(Modifier.ABSTRACT);
    }

    private String superArgument() throws Mistake {
        List<String> signatures = ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .filter(constructor -> !constructor.getModifiers().contains(Modifier.PRIVATE))
                .map(constructor -> constructor.getParameters().stream()
                        .map(parameter -> parameter.asType().toString())
                        .collect(joining(",")))
                .toList();
        boolean takesRegion = signatures.contains(Region.class.getName());
        Mistake.unless(
                takesRegion || signatures.contains(""), type, "it needs a constructor that takes a Region, or nothing");
        return takesRegion ? "region" : "";
    }
}
