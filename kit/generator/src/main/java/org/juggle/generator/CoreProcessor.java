package org.juggle.generator;

import java.io.IOException;
import java.io.Writer;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.driver.Core;

/** Writes a header for each {@link Core}, and a driver for each that is abstract. */
@SupportedAnnotationTypes("org.juggle.comodule.driver.*")
public final class CoreProcessor extends AbstractProcessor {
    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (TypeElement type : ElementFilter.typesIn(round.getElementsAnnotatedWith(Core.class))) {
            try {
                generate(type, type.getAnnotation(Core.class));
            } catch (Mistake mistake) {
                report(mistake.getMessage(), mistake.where);
            } catch (IOException e) {
                report("cannot write this core's files; has another class the same core? " + e.getMessage(), type);
            }
        }
        return false;
    }

    private void generate(TypeElement type, Core core) throws Mistake, IOException {
        Mistake.unless(
                core.value().matches("[A-Za-z]\\w*"), type, "a core's name has only letters, digits and underscores");
        Mistake.unless(core.id().matches("|[ -~&&[^\"\\\\]]{4}"), type, "the id must be four ASCII characters");
        Mistake.unless(core.deadline() > 0, type, "the deadline must be at least one cycle");
        RegisterMap registers = RegisterMap.of(processingEnv.getElementUtils().getAllMembers(type));
        write(
                processingEnv
                        .getFiler()
                        .createResource(StandardLocation.SOURCE_OUTPUT, "", core.value() + "_registers.vh", type),
                registers.toVerilog(core, type));
        write(
                processingEnv
                        .getFiler()
                        .createResource(
                                StandardLocation.SOURCE_OUTPUT,
                                "",
                                processingEnv.getElementUtils().getBinaryName(type) + ".core",
                                type),
                forTheFlow(core, type));
        if (type.getModifiers().contains(Modifier.ABSTRACT)) {
            DriverSource driver = new DriverSource(
                    type, core, registers, processingEnv.getElementUtils(), processingEnv.getTypeUtils());
            String source = driver.text();
            write(processingEnv.getFiler().createSourceFile(driver.qualifiedName(), type), source);
        }
    }

    /** What the flow from sources to bitstreams needs to know, as lines of a key and a value. */
    private static String forTheFlow(Core core, TypeElement type) throws Mistake {
        StringBuilder text = new StringBuilder("name " + core.value() + "\n");
        for (String define : core.defines()) {
            Mistake.unless(
                    define.matches("[A-Za-z_]\\w*(=[!-~]*)?"), type, "a define is NAME or NAME=VALUE, without spaces");
            text.append("define " + define + "\n");
        }
        for (String flag : core.verilatorFlags()) {
            Mistake.unless(flag.matches("[ -~]+"), type, "each of Verilator's flags is one line of ASCII");
            text.append("flag " + flag + "\n");
        }
        return text.toString();
    }

    private static void write(FileObject file, String text) throws IOException {
        try (Writer writer = file.openWriter()) {
            writer.write(text);
        }
    }

    private void report(@Nullable String message, Element where) {
        processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, message, where);
    }
}
