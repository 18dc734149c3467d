package org.juggle.generator;

import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Access;
import org.juggle.comodule.driver.CoreCall;
import org.juggle.comodule.driver.Pointer;
import org.juggle.comodule.driver.StreamIn;
import org.juggle.comodule.driver.StreamOut;

/** The steps of a generated method that move arrays and buffers: its streams and its pointers. */
final class DataSteps {
    private static final int PACKET_UNIT = 1024;
    private static final String CALL = CoreCall.class.getName();

    /** No parameter is likely to have this name. */
    private static final String ANSWER = "answer$";

    private final ExecutableElement method;
    private final TypeMirror result;
    private final RegisterMap registers;
    private final List<? extends VariableElement> inputs;
    private final List<String> steps = new ArrayList<>();
    private String preamble = "";
    private @Nullable String ending;

    DataSteps(ExecutableElement method, TypeMirror result, RegisterMap registers) throws Mistake {
        this.result = result;
        this.method = method;
        this.registers = registers;
        this.inputs = method.getParameters().stream()
                .filter(parameter -> parameter.getAnnotation(StreamIn.class) != null)
                .toList();
        addInputs();
        int outputs = method.getAnnotation(StreamOut.class) == null ? 0 : 1;
        for (VariableElement parameter : method.getParameters()) {
            if (parameter.getAnnotation(Pointer.class) != null) {
                addPointer(parameter, parameter.getAnnotation(Pointer.class));
            }
            if (parameter.getAnnotation(StreamOut.class) != null) {
                Mistake.unless(outputs++ == 0, parameter, "a core has one outgoing stream, so there is one @StreamOut");
                addOutput(parameter, parameter.getAnnotation(StreamOut.class));
            }
        }
        addResult(method.getAnnotation(StreamOut.class), method.getAnnotation(Pointer.class));
    }

    List<String> steps() {
        return steps;
    }

    /** The statement that makes the array which the method returns, if there is one. */
    String preamble() {
        return preamble;
    }

    /** If the method returns data: its last statements, with {@code %s} for the chain of steps. */
    @Nullable
    String ending() {
        return ending;
    }

    private void addInputs() throws Mistake {
        long interleaved = inputs.stream()
                .filter(input -> input.getAnnotation(StreamIn.class).interleaved())
                .count();
        for (VariableElement input : inputs) {
            DataType.of(input.asType(), input, "a stream");
            int unit = input.getAnnotation(StreamIn.class).multipleOf();
            Mistake.unless(
                    unit > 0 && PACKET_UNIT % unit == 0,
                    input,
                    "multipleOf must divide 1,024, or packets would cut a block");
            Mistake.unless(
                    interleaved == 0 || (interleaved > 1 && interleaved == inputs.size()),
                    input,
                    "interleaved is for all of a method's several inputs");
            steps.add("send(" + input + ", " + unit + ")");
        }
        if (interleaved != 0) {
            steps.add("interleaved()");
        }
    }

    private void addPointer(VariableElement parameter, Pointer pointer) throws Mistake {
        DataType.of(parameter.asType(), parameter, "what a pointer leads to");
        Mistake.unless(pointer.rows().isEmpty(), parameter, "rows is for a method's result");
        Mistake.unless(
                parameter.getAnnotation(StreamOut.class) == null,
                parameter,
                "it is a @Pointer or @StreamOut, not both");
        if (!pointer.length().isEmpty()) {
            steps.add("needs(\"" + parameter + "\", " + parameter + ", " + pointer.length() + ")");
        }
        point(pointer, parameter.toString(), parameter);
    }

    private void point(Pointer pointer, String data, Element user) throws Mistake {
        RegisterMap.Entry register = registers.at(pointer.value(), user);
        Mistake.unless(register.words() <= 2, user, "a pointer's register has one or two words");
        steps.add("point(" + register.place() + ", " + register.words() + ", " + data + ", " + Access.class.getName()
                + "." + pointer.access() + ")");
    }

    private void addOutput(VariableElement parameter, StreamOut out) throws Mistake {
        DataType.of(parameter.asType(), parameter, "a stream");
        Mistake.unless(
                (out.length() + out.rows() + out.atMost()).isEmpty(),
                parameter,
                "length, rows and atMost are for a method's result; the core fills a parameter");
        receive(parameter.toString(), !inputs.isEmpty() && out.sameLength(), out, parameter);
    }

    private void receive(String data, boolean sameLength, StreamOut out, Element user) throws Mistake {
        steps.add("receive(" + data + ", " + sameLength + ")");
        if (!out.tlast()) {
            steps.add("ignoringLast()");
        }
        if (out.bytesTo() != -1) {
            steps.add("writeSize(" + registers.at(out.bytesTo(), user).hex() + ", " + data + ")");
        }
    }

    private void addResult(@Nullable StreamOut out, @Nullable Pointer pointer) throws Mistake {
        if (out == null && pointer == null) {
            return;
        }
        Mistake.unless(out == null || pointer == null, method, "the result is a @Pointer or @StreamOut, not both");
        Mistake.unless(result.getKind() != TypeKind.VOID, method, "it returns nothing; annotate a parameter");
        DataType type = DataType.of(result, method, "such a result");
        if (pointer != null) {
            Mistake.unless(
                    !pointer.length().isEmpty() && pointer.access() != Access.IN,
                    method,
                    "a @Pointer result needs a length, and is written by the core");
            allocate(type, pointer.rows(), pointer.length());
            point(pointer, ANSWER, method);
        } else if (out != null) {
            addStreamedResult(type, out);
        }
    }

    private void addStreamedResult(DataType type, StreamOut out) throws Mistake {
        boolean endsAtLast = out.length().isEmpty() && !out.sameLength();
        Mistake.unless(
                endsAtLast || out.atMost().isEmpty(), method, "atMost is for sameLength = false, without a length");
        Mistake.unless(out.rows().isEmpty() || !out.length().isEmpty(), method, "with rows, give the length of each");
        if (endsAtLast) {
            Mistake.unless(
                    out.tlast() && out.bytesTo() == -1 && type.dimensions() < 2,
                    method,
                    "give the result's length: only tlast would tell it, and only of one row");
            steps.add("receiveUntilLast(" + type.literal() + ", "
                    + (out.atMost().isEmpty() ? "Integer.MAX_VALUE" : out.atMost()) + ")");
            ending = "return %s.answerAs(" + type.literal() + ");";
        } else if (out.length().isEmpty()) {
            Mistake.unless(
                    !inputs.isEmpty(), method, "with no @StreamIn, give the result's length, or sameLength = false");
            VariableElement first = inputs.get(0);
            Mistake.unless(
                    type.dimensions() < 2
                            || DataType.of(first.asType(), first, "a stream").dimensions() == 2,
                    method,
                    "give the rows and the length of a two-dimensional result");
            declare(type, CALL + ".allocateLike(" + type.literal() + ", " + first + ")");
            receive(ANSWER, true, out, method);
            steps.add("intoNew()");
        } else {
            allocate(type, out.rows(), out.length());
            receive(ANSWER, false, out, method);
            steps.add("intoNew()");
        }
    }

    private void allocate(DataType type, String rows, String length) throws Mistake {
        Mistake.unless(
                rows.isEmpty() == (type.dimensions() < 2), method, "a result has rows just if it is two-dimensional");
        declare(
                type,
                CALL + ".allocate(" + type.literal() + ", " + (rows.isEmpty() ? "1" : rows) + ", " + length + ")");
    }

    private void declare(DataType type, String value) {
        preamble = type.name() + " " + ANSWER + " = " + value + ";\n        ";
        ending = "%s;\n        return " + ANSWER + ";";
    }
}
