package org.juggle.kit.importer;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.flow.hdl.DesignException;

/** The types and lengths that the author has stated. It notes what is asked for, so that none is ignored in silence. */
final class Shapes {
    /** Names the stream that the method returns. */
    static final String RESULT = "result";

    /** The length of a result that ends where the core says so. */
    static final String UNTIL_LAST = "tlast";

    private static final Map<String, Integer> BITS =
            Map.of("byte", 8, "short", 16, "int", 32, "float", 32, "long", 64, "double", 64);
    private static final Pattern OPERAND = Pattern.compile("\\(long\\)|Math\\.(?:min|max)|\\d+L?|(\\w+)(?:\\.length)?");

    private final Directions directions;
    private final Set<String> withAType = new LinkedHashSet<>();
    private final Set<String> withALength = new LinkedHashSet<>();
    private final List<String> mistakes = new ArrayList<>();

    Shapes(Directions directions) throws DesignException {
        this.directions = directions;
        for (Map.Entry<String, String> type : directions.types().entrySet()) {
            if (!BITS.containsKey(type.getValue())) {
                throw new DesignException("a --type is byte, short, int, long, float or double, not " + type);
            }
        }
        for (Map.Entry<String, String> length : directions.lengths().entrySet()) {
            if (!OPERAND.matcher(length.getValue()).replaceAll("1").matches("[ (]*1[1 ,+*/%()<>-]*")) {
                throw new DesignException(
                        "a --length is a number, or arithmetic such as 2 * n or input.length / 4, not " + length);
            }
        }
    }

    static int bitsOf(String type) {
        return BITS.getOrDefault(type, 0);
    }

    /** Of what has these names. */
    Optional<String> typeOf(List<String> names) {
        return statedIn(directions.types(), names, withAType);
    }

    /** As an expression of the method's parameters. */
    Optional<String> lengthOf(List<String> names) {
        return statedIn(directions.lengths(), names, withALength);
    }

    private static Optional<String> statedIn(Map<String, String> stated, List<String> names, Set<String> asked) {
        asked.addAll(names);
        asked.remove("");
        return names.stream()
                .flatMap(name -> Stream.ofNullable(stated.get(name)))
                .findFirst();
    }

    /** For a sample: the length if it is a number, or else 0. */
    static int numberIn(Optional<String> length) {
        return length.filter(text -> text.matches("\\d{1,9}"))
                .map(Integer::parseInt)
                .orElse(0);
    }

    void refuse(String mistake) {
        mistakes.add(mistake);
    }

    /** Once the method has all its {@code parameters}. */
    void check(List<String> parameters) throws DesignException {
        requireAsked("--type", directions.types(), withAType);
        requireAsked("--length", directions.lengths(), withALength);
        directions
                .lengths()
                .forEach((name, length) -> OPERAND.matcher(length)
                        .results()
                        .filter(operand -> operand.group(1) != null && !parameters.contains(operand.group(1)))
                        .map(MatchResult::group)
                        .filter(operand -> !(length.equals(UNTIL_LAST) && name.equals(RESULT)))
                        .forEach(operand -> refuse("the length of " + name + " uses " + operand
                                + ", and the method's parameters are " + String.join(", ", parameters))));
        if (!mistakes.isEmpty()) {
            throw new DesignException(mistakes.get(0));
        }
    }

    private void requireAsked(String option, Map<String, String> stated, Set<String> asked) {
        stated.keySet().stream()
                .filter(name -> !asked.contains(name))
                .forEach(name -> refuse(option + " cannot be given for " + name + "; in this core it can for "
                        + (asked.isEmpty() ? "nothing" : String.join(", ", asked))));
    }
}
