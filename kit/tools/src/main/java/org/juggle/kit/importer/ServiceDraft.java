package org.juggle.kit.importer;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.jspecify.annotations.Nullable;
import org.juggle.flow.hdl.DesignException;

/** The service's one method as it grows, with the registers that it uses and what there is to tell the author. */
final class ServiceDraft {
    private static final Pattern COUNT = Pattern.compile("(?i)[nmkwh]|(.*_)?(n|num|len|length|size|count|cnt|rows|cols"
            + "|width|height|iter|iters|iterations|mode|stride|dim|index|idx|op)(_.*|\\d*)|.*(size|len|length|count)");

    /** {@code length} is that of an array which must have just so many elements, or else 0. */
    private record Parameter(String annotations, String type, String name, int length) {}

    private record Register(String name, List<Integer> parts, int words) {
        String declaration() {
            List<String> settings = new ArrayList<>(words == 1 ? List.of() : List.of("words = " + words));
            if (parts.size() > 1) {
                settings.add(parts.stream()
                        .skip(1)
                        .map(part -> String.format("0x%02X", part))
                        .collect(joining(", ", "parts = {", "}")));
            }
            return String.format(
                    "    @Register%s\n    static final int %s = 0x%02X;\n\n",
                    settings.isEmpty() ? "" : "(" + String.join(", ", settings) + ")", name, parts.get(0));
        }
    }

    private record Result(String register, String name, String type, int length) {}

    /** The bits of the core's floating-point numbers, or 0. */
    final int floatingBits;

    final Shapes shapes;

    private final List<Map<String, String>> suggestions = new ArrayList<>();
    private final List<Register> registers = new ArrayList<>();
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Result> results = new ArrayList<>();
    private final List<String> annotations = new ArrayList<>();
    private final List<String> conditions = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private @Nullable String returnType;
    private boolean waits;

    ServiceDraft(int floatingBits, Shapes shapes) {
        this.shapes = shapes;
        this.floatingBits = floatingBits;
    }

    static boolean isCount(String name) {
        return COUNT.matcher(name).matches();
    }

    static int wordsFor(int bits) {
        return (bits + Integer.SIZE - 1) / Integer.SIZE;
    }

    /** In Java, the length of a result that has {@code out} elements for each {@code in} of this array. */
    static String scaledLength(String array, int in, int out) {
        return array + ".length" + (in == out || in == 1 ? "" : " / " + in)
                + (in == out || out == 1 ? "" : " * " + out);
    }

    void found(String what) {
        notes.add("Found: " + what + ".");
    }

    void guessed(String what) {
        notes.add("Guessed: " + what + ".");
    }

    void unconnected(String what, String remedy) {
        notes.add("Not connected: " + what + ". " + remedy + ".");
    }

    List<String> notes() {
        return notes.stream()
                .distinct()
                .sorted(Comparator.comparing(note -> note.charAt(0)))
                .toList();
    }

    /** Returns its constant. */
    String register(String name, int address, int words) {
        return register(name, List.of(address), words);
    }

    /** For one in several parts, of so many words each. */
    String register(String name, List<Integer> parts, int words) {
        String constant = unique(name.replaceAll("([a-z0-9])([A-Z])", "$1_$2")
                .toUpperCase(Locale.ROOT)
                .replaceAll("\\W", "_")
                .replaceFirst("^(?=[\\d_])", "R"));
        registers.add(new Register(constant, parts, words));
        return constant;
    }

    /** Returns its name in Java. */
    String parameter(String annotation, String type, String name, int length) {
        String camel = Pattern.compile("[^a-z0-9]+(.?)")
                .matcher(name.replaceAll("([a-z0-9])([A-Z])", "$1_$2")
                        .toLowerCase(Locale.ROOT)
                        .replaceFirst("^[^a-z]+", ""))
                .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
        boolean isTaken = !SourceVersion.isName(camel) || camel.equals("org");
        String unique = unique(isTaken ? camel + (camel.isEmpty() ? "values" : "Value") : camel);
        parameters.add(new Parameter(annotation, type, unique, length));
        return unique;
    }

    private String unique(String name) {
        String unique = name;
        for (int number = 2; !names.add(unique); number++) {
            unique = name + number;
        }
        return unique;
    }

    /** The name in Java of an argument that is a whole number. */
    Optional<String> scalarNamed(String pattern) {
        return parameters.stream()
                .filter(each -> each.type.matches("byte|short|int") && each.name.matches(pattern))
                .map(Parameter::name)
                .findFirst();
    }

    long pointers() {
        return parameters.stream()
                .filter(each -> each.annotations.startsWith("@Pointer"))
                .count();
    }

    /** Adds a sample, with these values for the arguments that it names. */
    void suggest(Map<String, String> arguments) {
        suggestions.add(arguments);
    }

    /** The bits of the type that the author has stated for what has these names, or else those guessed. */
    int elementBits(int guessed, List<String> names) {
        return shapes.typeOf(names).map(Shapes::bitsOf).orElse(guessed);
    }

    /** The smallest type that has so many bits, unless the author has stated another of that size. */
    String elementType(int bits, List<String> names) {
        String whole =
                bits <= Byte.SIZE ? "byte" : bits <= Short.SIZE ? "short" : bits <= Integer.SIZE ? "int" : "long";
        String type =
                shapes.typeOf(names).orElse(bits != floatingBits ? whole : bits == Float.SIZE ? "float" : "double");
        if (Shapes.bitsOf(type) != Shapes.bitsOf(whole)) {
            shapes.refuse(
                    names.get(0) + " cannot be " + type + ", as its elements take " + Shapes.bitsOf(whole) + " bits");
        }
        return type;
    }

    /** A value is an array if its type is narrower than it. */
    private Result valueIn(String register, String name, int bits) {
        boolean isWhole = Integer.bitCount(bits) == 1 && bits >= Byte.SIZE && bits <= Long.SIZE && !isCount(name);
        String plain = bits == 1 ? "boolean" : bits > Integer.SIZE && bits <= Long.SIZE ? "long" : "int";
        String type = shapes.typeOf(List.of(name)).orElseGet(() -> isWhole ? elementType(bits, List.of(name)) : plain);
        int typeBits = Math.max(1, Shapes.bitsOf(type));
        int registerBits = wordsFor(bits) * Integer.SIZE;
        if (registerBits % typeBits != 0) {
            shapes.refuse(name + " cannot be " + type + ", as its register has " + registerBits + " bits");
        }
        return typeBits < bits
                ? new Result(register, name, type + "[]", registerBits / typeBits)
                : new Result(register, name, type, 0);
    }

    void input(String register, String name, int bits) {
        Result value = valueIn(register, name, bits);
        parameter("@To(" + register + ")", value.type, name, value.length);
    }

    void output(String register, String name, int bits) {
        results.add(valueIn(register, name, bits));
    }

    void outputArray(String register, String name, String type, int length) {
        results.add(new Result(register, name, type, length));
    }

    void annotate(String annotation) {
        annotations.add(annotation);
    }

    void require(String condition) {
        conditions.add(condition);
    }

    void await(String annotation) {
        annotations.add(annotation);
        waits = true;
    }

    boolean waits() {
        return waits;
    }

    void returns(String annotation, String type) {
        annotations.add(annotation);
        returnType = type;
    }

    /** The first result is returned, unless a stream is. The others fill arrays. */
    void finish() throws DesignException {
        for (Result result : results) {
            if (returnType == null) {
                returns("@From(" + result.register + ")", result.type);
            } else {
                String array =
                        result.type.matches("boolean|byte|short") ? "int[]" : result.type.replace("[]", "") + "[]";
                parameter("@From(" + result.register + ")", array, result.name, Math.max(1, result.length));
            }
        }
        if (!conditions.isEmpty()) {
            annotations.add(0, "@Requires(\"" + String.join(" && ", conditions) + "\")");
        }
        shapes.check(parameters.stream().map(Parameter::name).toList());
    }

    /** What the templates of an imported project need. */
    Map<String, String> values() {

        boolean isBlank = parameters.isEmpty() && returnType == null;
        String head = Optional.ofNullable(returnType).orElse("void") + " apply(";
        String signature = isBlank
                ? "int apply(int value)"
                : parameters.stream().map(each -> each.type + " " + each.name).collect(joining(", ", head, ")"));
        String method = isBlank
                ? "    public " + signature
                        + " {\n        // Annotate this as docs/drivers.md tells, or use region.write, "
                        + "await and read.\n"
                        + "        throw new Declined(\"the driver is not written yet\");\n    }\n"
                : annotations.stream().map(each -> "    " + each + "\n").collect(joining())
                        + parameters.stream()
                                .map(each -> (parameters.size() > 2 ? "\n            " : "")
                                        + (each.annotations + " " + each.type + " " + each.name).strip())
                                .collect(joining(
                                        parameters.size() > 2 ? "," : ", ", "    public abstract " + head, ");\n"));
        String fields = registers.stream().map(Register::declaration).collect(joining());
        String members = fields
                + (isBlank
                        ? "    private final Region region;\n\n    @Name@Hardware(Region region) {\n     "
                                + "   this.region = region;\n    }\n\n"
                        : "")
                + "    @Override\n" + method;
        return Map.of("signature", signature, "members", members, "imports", importsOf(members), "samples", samples());
    }

    private static String importsOf(String members) {
        return Stream.of(("Access Declined Region driver.Core driver.DoneWhen driver.From driver.Hls "
                                + "driver.Pointer driver.Register driver.Requires "
                                + "driver.Start driver.StreamIn driver.StreamOut driver.To driver.Write")
                        .split(" "))
                .filter(type -> Pattern.compile("\\b" + type.replace("driver.", "") + "\\b")
                        .matcher("Core " + members)
                        .find())
                .map(type -> "import org.juggle.comodule." + type + ";\n")
                .collect(joining());
    }

    /** Check would never guess several fixed lengths at once, so then the sample is no comment. */
    private String samples() {
        boolean isNeeded = !suggestions.isEmpty() || parameters.stream().anyMatch(each -> each.length != 0);
        return (suggestions.isEmpty() ? List.of(Map.<String, String>of()) : suggestions)
                .stream()
                        .map(given -> parameters.stream()
                                .map(each -> given.getOrDefault(each.name, sampleOf(each)))
                                .collect(joining(", ", isNeeded ? "apply(" : "# apply(", ")")))
                        .collect(joining("\n"));
    }

    private static String sampleOf(Parameter parameter) {
        if (parameter.type.endsWith("[]")) {
            return "random*" + (parameter.length == 0 ? 64 : parameter.length);
        }
        return isCount(parameter.name) && parameter.type.matches("int|long") ? "64" : "random";
    }
}
