package org.juggle.generator;

import static java.util.stream.Collectors.joining;

import java.lang.annotation.Annotation;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.CoreCall;
import org.juggle.comodule.driver.DoneOnInterrupt;
import org.juggle.comodule.driver.DoneWhen;
import org.juggle.comodule.driver.From;
import org.juggle.comodule.driver.Hls;
import org.juggle.comodule.driver.Start;
import org.juggle.comodule.driver.StreamIn;
import org.juggle.comodule.driver.StreamOut;
import org.juggle.comodule.driver.To;

/** One generated method: a chain of steps on a {@link CoreCall}. */
final class MethodSource {
    private static final int HLS_ARGUMENTS = 0x10;
    private static final int PACKET_UNIT = 1024;
    private static final Map<TypeKind, Integer> ELEMENT_BYTES =
            Map.of(TypeKind.BYTE, 1, TypeKind.SHORT, 2, TypeKind.INT, 4, TypeKind.LONG, 8);
    private static final String ARRAYS = "an array of byte, short, int or long";

    /** No parameter is likely to have this name. */
    private static final String ANSWER = "answer$";

    private final ExecutableElement method;
    private final TypeElement owner;
    private final RegisterMap registers;
    private final boolean exportsState;
    private final List<String> steps = new ArrayList<>();

    MethodSource(ExecutableElement method, TypeElement owner, RegisterMap registers, boolean exportsState) {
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
        String before = addStreams();
        addControl();
        String body = addResult(!before.isEmpty());
        String parameters = method.getParameters().stream()
                .map(parameter -> parameter.asType() + " " + parameter)
                .collect(joining(", "));
        if (method.isVarArgs()) {
            parameters = parameters.replaceFirst("\\[]( [^ ]+)$", "...$1");
        }
        return "\n    @Override\n    public " + method.getReturnType() + " " + method.getSimpleName() + "(" + parameters
                + ") {\n        " + before + body + "\n    }\n";
    }

    private void addArgument(VariableElement parameter) throws Mistake {
        To to = parameter.getAnnotation(To.class);
        if (to == null) {
            Mistake.unless(
                    parameter.getAnnotation(StreamIn.class) != null || parameter.getAnnotation(StreamOut.class) != null,
                    parameter,
                    "say where " + parameter + " goes: @To a register, @StreamIn or @StreamOut");
            return;
        }
        RegisterMap.Entry register = fitting(to.value(), parameter.asType(), parameter);
        String name = parameter.toString();
        steps.add(
                switch (parameter.asType().getKind()) {
                    case ARRAY -> "writeArray(" + register.hex() + ", " + register.words() + ", " + name + ")";
                    case LONG -> "writeLong(" + register.hex() + ", " + name + ")";
                    case DOUBLE -> "writeLong(" + register.hex() + ", Double.doubleToRawLongBits(" + name + "))";
                    case FLOAT -> "writeWord(" + register.hex() + ", Float.floatToRawIntBits(" + name + "))";
                    case BOOLEAN -> "writeWord(" + register.hex() + ", " + name + " ? 1 : 0)";
                    default -> "writeWord(" + register.hex() + ", " + name + ")";
                });
    }

    private RegisterMap.Entry fitting(int address, TypeMirror type, Element user) throws Mistake {
        RegisterMap.Entry register = registers.at(address, user);
        if (type.getKind().isPrimitive()) {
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

    /** Zero for what is no array of integers. */
    private static int elementBytes(TypeMirror type) {
        return type instanceof ArrayType array
                ? ELEMENT_BYTES.getOrDefault(array.getComponentType().getKind(), 0)
                : 0;
    }

    private static String newArray(TypeMirror type, String length) {
        return "new " + ((ArrayType) type).getComponentType() + "[" + length + "]";
    }

    private @Nullable VariableElement streamed(Class<? extends Annotation> annotation) throws Mistake {
        List<? extends VariableElement> found = method.getParameters().stream()
                .filter(parameter -> parameter.getAnnotation(annotation) != null)
                .toList();
        Mistake.unless(
                found.size() < 2,
                method,
                "a core has one stream each way, so only one parameter can be @" + annotation.getSimpleName());
        for (VariableElement parameter : found) {
            Mistake.unless(
                    elementBytes(parameter.asType()) != 0
                            || parameter.asType().toString().equals(ByteBuffer.class.getName()),
                    parameter,
                    "a stream is a ByteBuffer or " + ARRAYS);
        }
        return found.isEmpty() ? null : found.get(0);
    }

    /** Returns the statement that makes the array which the method returns, if it does. */
    private String addStreams() throws Mistake {
        VariableElement input = streamed(StreamIn.class);
        VariableElement output = streamed(StreamOut.class);
        if (input != null) {
            int unit = input.getAnnotation(StreamIn.class).multipleOf();
            Mistake.unless(
                    unit > 0 && PACKET_UNIT % unit == 0,
                    input,
                    "multipleOf must divide 1,024, or packets would cut a block");
            steps.add("send(" + input + ", " + unit + ")");
        }
        if (output != null) {
            steps.add("receive(" + output + ", "
                    + (input != null && output.getAnnotation(StreamOut.class).sameLength()) + ")");
        }
        if (method.getAnnotation(StreamOut.class) == null) {
            return "";
        }
        String type = method.getReturnType().toString();
        Mistake.unless(
                output == null
                        && input != null
                        && elementBytes(input.asType()) != 0
                        && input.asType().toString().equals(type),
                method,
                "a @StreamOut method returns an array of its @StreamIn parameter's type, and has no other output");
        steps.add("receive(" + ANSWER + ", true)");
        return type + " " + ANSWER + " = " + newArray(method.getReturnType(), input + ".length") + ";\n        ";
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
            Mistake.unless(when.mask() != 0, method, "with a mask of 0 it would never wait");
            steps.add("doneWhen(" + registers.at(when.register(), method).hex() + ", " + when.mask() + ", "
                    + when.value() + ")");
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

    private String addResult(boolean returnsAnswer) throws Mistake {
        From from = method.getAnnotation(From.class);
        TypeMirror type = method.getReturnType();
        if (from == null) {
            Mistake.unless(
                    returnsAnswer || type.getKind() == TypeKind.VOID,
                    method,
                    "say where the result is: @From a register, or @StreamOut");
            return chain() + ";" + (returnsAnswer ? "\n        return " + ANSWER + ";" : "");
        }
        Mistake.unless(!returnsAnswer, method, "the result is @From a register or @StreamOut, not both");
        RegisterMap.Entry register = fitting(from.value(), type, method);
        steps.add("read(" + register.hex() + ", " + register.words() + ")");
        String result = switch (type.getKind()) {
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
        return "return " + result.formatted(chain()) + ";";
    }

    private String chain() {
        return Stream.concat(steps.stream(), Stream.of("run()"))
                .collect(joining("\n                .", "this.core.call()\n                .", ""));
    }
}
