package org.juggle.generator;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Access;
import org.juggle.comodule.Declined;
import org.juggle.comodule.Undoable;
import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.CoreCall;
import org.juggle.comodule.driver.DoneOnInterrupt;
import org.juggle.comodule.driver.DoneWhen;
import org.juggle.comodule.driver.From;
import org.juggle.comodule.driver.Hls;
import org.juggle.comodule.driver.Pointer;
import org.juggle.comodule.driver.Requires;
import org.juggle.comodule.driver.Start;
import org.juggle.comodule.driver.StreamIn;
import org.juggle.comodule.driver.StreamOut;
import org.juggle.comodule.driver.To;
import org.juggle.comodule.driver.Write;

/** One generated method: a chain of steps on a {@link CoreCall}. */
final class MethodSource {
    private static final int HLS_ARGUMENTS = 0x10;
    private static final String ARRAYS = "an array of numbers";

    private final ExecutableElement method;
    private final TypeElement owner;
    private final RegisterMap registers;
    private final boolean exportsState;
    private final Elements elements;
    private final Result result;
    private final List<String> steps = new ArrayList<>();
    private String preamble = "";

    MethodSource(
            ExecutableElement method,
            TypeElement owner,
            RegisterMap registers,
            boolean exportsState,
            Elements elements,
            Types types) {
        this.result = Result.of(method, types);
        this.elements = elements;
        this.method = method;
        this.owner = owner;
        this.registers = registers;
        this.exportsState = exportsState;
    }

    String text() throws Mistake {
        boolean annotated = Stream.concat(Stream.of(method), method.getParameters().stream())
                .flatMap(element -> element.getAnnotationMirrors().stream())
                .anyMatch(annotation ->
                        annotation.getAnnotationType().toString().startsWith(Core.class.getPackageName()));
        Mistake.unless(
                annotated,
                owner.equals(method.getEnclosingElement()) ? method : owner,
                "say how " + method
                        + " reaches the core: declare it here with annotations such as @To and @From, or give it a "
                        + "body, which may throw Declined");
        for (VariableElement parameter : method.getParameters()) {
            addArgument(parameter);
        }
        addComputedWrites();
        DataSteps data = new DataSteps(method, result.type(), registers);
        steps.addAll(data.steps());
        addControl();
        String body = result.returning(addResult(data.ending()));
        String before = requirement() + data.preamble() + preamble;
        String parameters = method.getParameters().stream()
                .map(parameter -> parameter.asType() + " " + parameter)
                .collect(joining(", "));
        if (method.isVarArgs()) {
            parameters = parameters.replaceFirst("\\[]( [^ ]+)$", "...$1");
        }
        return "\n    @Override\n    " + (isUndoable() ? "@" + Undoable.class.getName() + "\n    " : "") + "public "
                + method.getReturnType() + " " + method.getSimpleName() + "(" + parameters + ") {\n        " + before
                + body + "\n    }\n";
    }

    /** Without a length, only comparing copies shows which part of an array is the call's to write. */
    private boolean isUndoable() {
        return method.getParameters().stream()
                .map(parameter -> parameter.getAnnotation(Pointer.class))
                .filter(Objects::nonNull)
                .allMatch(pointer ->
                        pointer.access() == Access.IN || !pointer.length().isEmpty());
    }

    private String requirement() {
        Requires requires = method.getAnnotation(Requires.class);
        return requires == null
                ? ""
                : "if (!(" + requires.value() + ")) {\n            throw new " + Declined.class.getName() + "("
                        + elements.getConstantExpression("the core requires " + requires.value())
                        + ");\n        }\n        ";
    }

    private void addComputedWrites() throws Mistake {
        for (Write write : method.getAnnotationsByType(Write.class)) {
            RegisterMap.Entry register = registers.at(write.register(), method);
            Mistake.unless(register.words() <= 2, method, "@Write is for a register of one or two words");
            steps.add((register.words() == 1 ? "writeWord(" : "writeLong(") + register.hex() + ", " + write.value()
                    + ")");
        }
    }

    private void addArgument(VariableElement parameter) throws Mistake {
        To to = parameter.getAnnotation(To.class);
        From from = parameter.getAnnotation(From.class);
        if (from != null) {
            Mistake.unless(parameter.asType().getKind() == TypeKind.ARRAY, parameter, "only an array can be filled");
            RegisterMap.Entry register = fitting(from.value(), parameter.asType(), parameter);
            steps.add("readInto(" + register.place() + ", " + register.words() + ", " + parameter + ")");
        }
        if (to == null) {
            Mistake.unless(
                    Stream.of(From.class, Pointer.class, StreamIn.class, StreamOut.class)
                                    .anyMatch(annotation -> parameter.getAnnotation(annotation) != null)
                            || isInAnExpression(parameter),
                    parameter,
                    "say where " + parameter + " goes: @To a register, @Pointer, @StreamIn or @StreamOut");
            return;
        }
        RegisterMap.Entry register = fitting(to.value(), parameter.asType(), parameter);
        String name = parameter.toString();
        steps.add(
                switch (parameter.asType().getKind()) {
                    case ARRAY -> "writeArray(" + register.place() + ", " + register.words() + ", " + name + ")";
                    case LONG -> "writeLong(" + register.hex() + ", " + name + ")";
                    case DOUBLE -> "writeLong(" + register.hex() + ", Double.doubleToRawLongBits(" + name + "))";
                    case FLOAT -> "writeWord(" + register.hex() + ", Float.floatToRawIntBits(" + name + "))";
                    case BOOLEAN -> "writeWord(" + register.hex() + ", " + name + " ? 1 : 0)";
                    default -> "writeWord(" + register.hex() + ", " + name + ")";
                });
    }

    private boolean isInAnExpression(VariableElement parameter) {
        Pattern name = Pattern.compile("\"[^\"]*\\b" + Pattern.quote(parameter.toString()) + "\\b");
        return Stream.concat(Stream.of(method), method.getParameters().stream())
                .flatMap(element -> element.getAnnotationMirrors().stream())
                .anyMatch(annotation -> name.matcher(annotation.toString()).find());
    }

    private RegisterMap.Entry fitting(int address, TypeMirror type, Element user) throws Mistake {
        RegisterMap.Entry register = registers.at(address, user);
        if (type.getKind().isPrimitive()) {
            Mistake.unless(!register.isSplit(), user, register.name() + " is in parts, so it holds an array");
            int words = type.getKind() == TypeKind.LONG || type.getKind() == TypeKind.DOUBLE ? 2 : 1;
            Mistake.unless(
                    register.words() == words,
                    user,
                    "a register for " + type + " has words = " + words + ", and " + register.name() + " has "
                            + register.words());
        } else {
            Mistake.unless(
                    elementBytes(type) != 0, user, "a register holds a primitive or " + ARRAYS + ", not " + type);
            Mistake.unless(
                    register.words() * Integer.BYTES % elementBytes(type) == 0,
                    user,
                    register.name() + " holds no whole number of these elements");
        }
        return register;
    }

    /** Zero for what is no array of numbers in one dimension. */
    private static int elementBytes(TypeMirror type) {
        return type instanceof ArrayType array
                ? DataType.bytesOf(array.getComponentType().getKind().name())
                : 0;
    }

    private static String newArray(TypeMirror type, String length) {
        return "new " + ((ArrayType) type).getComponentType() + "[" + length + "]";
    }

    private void addControl() throws Mistake {
        Start start = method.getAnnotation(Start.class);
        DoneWhen when = method.getAnnotation(DoneWhen.class);
        DoneOnInterrupt interrupt = method.getAnnotation(DoneOnInterrupt.class);
        Hls hls = method.getAnnotation(Hls.class);
        Mistake.unless(
                Stream.of(when, interrupt, hls).filter(Objects::nonNull).count() < 2 && (hls == null || start == null),
                method,
                "give one of @DoneWhen, @DoneOnInterrupt and @Hls, which also starts the core");
        if (start != null) {
            steps.add("start(" + registers.at(start.register(), method).hex() + ", " + start.value() + ")");
        }
        if (when != null) {
            Mistake.unless(
                    when.mask() != 0 && when.times() > 0, method, "with a mask or times of 0 it would never wait");
            steps.add("doneWhen(" + registers.at(when.register(), method).hex() + ", " + when.mask() + ", "
                    + when.value() + ", " + when.times() + ")");
        }
        if (interrupt != null) {
            steps.add("doneOnInterrupt()");
        }
        if (hls != null) {
            Mistake.unless(
                    registers.all().stream().allMatch(register -> register.address() >= HLS_ARGUMENTS),
                    method,
                    "HLS keeps the addresses below 0x10 for its control registers");
            steps.add("hls(" + hls.interrupt() + ")");
        }
        if (exportsState) {
            steps.add("keepingState()");
        }
    }

    private String addResult(@Nullable String dataEnding) throws Mistake {
        From from = method.getAnnotation(From.class);
        TypeMirror type = result.type();
        if (from == null) {
            Mistake.unless(
                    dataEnding != null || type.getKind() == TypeKind.VOID,
                    method,
                    "say where the result is: @From a register, @Pointer or @StreamOut");
            return dataEnding == null ? chain() + ";" : dataEnding.replace("%s", chain());
        }
        Mistake.unless(dataEnding == null, method, "the result is @From a register, or is data, and not both");
        RegisterMap.Entry register = fitting(from.value(), type, method);
        if (register.isSplit()) {
            int share = register.words() == 1 ? 1 : register.words() * Integer.BYTES / elementBytes(type);
            preamble = type + " joined$ = "
                    + newArray(type, Integer.toString(share * register.parts().size())) + ";\n        ";
            steps.add("readInto(" + register.place() + ", " + register.words() + ", joined$)");
            return chain() + ";\n        return joined$;";
        }
        steps.add("read(" + register.hex() + ", " + register.words() + ")");
        String value = switch (type.getKind()) {
            case ARRAY ->
                "%s.resultArray("
                        + newArray(type, Integer.toString(register.words() * Integer.BYTES / elementBytes(type))) + ")";
            case LONG -> "%s.resultLong()";
            case DOUBLE -> "Double.longBitsToDouble(%s.resultLong())";
            case FLOAT -> "Float.intBitsToFloat(%s.resultWord())";
            case BOOLEAN -> "(%s.resultWord() & 1) != 0";
            case INT -> "%s.resultWord()";
            default -> "(" + type + ") %s.resultWord()";
        };
        return "return " + value.formatted(chain()) + ";";
    }

    private String chain() {
        return Stream.concat(steps.stream(), Stream.of("run()"))
                .collect(joining("\n                .", "this.core.call()\n                .", ""));
    }
}
