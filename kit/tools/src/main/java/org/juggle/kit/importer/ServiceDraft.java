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

/** The service's one method as it grows, with the registers that it uses and what there is to tell the author. */
final class ServiceDraft {
    private static final Pattern COUNT = Pattern.compile("(?i)[nmkwh]|(.*_)?(n|num|len|length|size|count|cnt|rows|cols"
            + "|width|height|iter|iters|iterations|mode|stride|dim|index|idx|op)(_.*|\\d*)|.*(size|len|length|count)");

    /** {@code length} is that of an array which must have just so many elements, or else 0. */
    private record Parameter(String annotations, String type, String name, int length) {}

    private record Register(String name, int address, int words) {}

    private record Result(String register, String name, String type, int length) {}

    /** The bits of the core's floating-point numbers, or 0. */
    final int floatingBits;

    private final Directions directions;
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

    ServiceDraft(int floatingBits, Directions directions) {
        this.directions = directions;
        this.floatingBits = floatingBits;
    }

    static boolean isCount(String name) {
        return COUNT.matcher(name).matches();
    }

    static int wordsFor(int bits) {
        return (bits + Integer.SIZE - 1) / Integer.SIZE;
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
                .sorted(Comparator.comparing(note -> note.charAt(0)))
                .toList();
    }

    /** Returns its constant. */
    String register(String name, int address, int words) {
        String constant = unique(name.replaceAll("([a-z0-9])([A-Z])", "$1_$2")
                .toUpperCase(Locale.ROOT)
                .replaceAll("\\W", "_")
                .replaceFirst("^(?=[\\d_])", "R"));
        registers.add(new Register(constant, address, words));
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

    /** The smallest type that has so many bits, for the port or argument of this name. */
    String elementType(int bits, String name) {
        if (bits == floatingBits && !directions.says(name, "integer")) {
            return bits == Float.SIZE ? "float" : "double";
        }
        return bits <= Byte.SIZE ? "byte" : bits <= Short.SIZE ? "short" : bits <= Integer.SIZE ? "int" : "long";
    }

    private String scalarType(String name, int bits) {
        if (bits == 1 || bits > Long.SIZE) {
            return bits == 1 ? "boolean" : "int[]";
        }
        boolean isWhole = Integer.bitCount(bits) == 1 && bits >= Byte.SIZE && !isCount(name);
        return isWhole ? elementType(bits, name) : bits <= Integer.SIZE ? "int" : "long";
    }

    void input(String register, String name, int bits) {
        parameter("@To(" + register + ")", scalarType(name, bits), name, bits > Long.SIZE ? wordsFor(bits) : 0);
    }

    void output(String register, String name, int bits) {
        results.add(new Result(register, name, scalarType(name, bits), bits > Long.SIZE ? wordsFor(bits) : 0));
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
    private void placeResults() {
        for (Result result : results) {
            if (returnType == null) {
                returns("@From(" + result.register + ")", result.type);
            } else {
                String array =
                        result.type.matches("boolean|byte|short") ? "int[]" : result.type.replace("[]", "") + "[]";
                parameter("@From(" + result.register + ")", array, result.name, Math.max(1, result.length));
            }
        }
        results.clear();
    }

    /** What the templates of an imported project need. */
    Map<String, String> values() {
        placeResults();
        if (!conditions.isEmpty()) {
            annotations.add(0, "@Requires(\"" + String.join(" && ", conditions) + "\")");
        }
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
        String fields = registers.stream()
                .map(each -> String.format(
                        "    @Register%s\n    static final int %s = 0x%02X;\n\n",
                        each.words == 1 ? "" : "(words = " + each.words + ")", each.name, each.address))
                .collect(joining());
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
