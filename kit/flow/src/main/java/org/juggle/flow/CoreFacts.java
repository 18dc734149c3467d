package org.juggle.flow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.SavedText;
import org.juggle.flow.hdl.Verilated;

/** Writes {@code core_facts.h}: the tables that a compiled core carries, and the places that it blames for a hang. */
final class CoreFacts {
    private static final int MOST_PLACES = 4;
    private static final Pattern FEEDBACK = Pattern.compile("^%Warning-UNOPTFLAT: (.*?:\\d+):");

    private CoreFacts() {}

    static String of(Design design, Verilated model, boolean withInnerSignals) throws IOException {
        List<Path> tables = design.preparedTables();
        StringBuilder text = new StringBuilder("constexpr std::array<Table, " + tables.size() + "> kTables{{\n");
        for (Path table : tables) {
            byte[] content = SavedText.ofTable(design.root().resolve(table)).getBytes(ISO_8859_1);
            text.append("{" + literal(table.toString()) + ", {" + literal(content) + ", " + content.length + "}},\n");
        }
        String loops = placesOf("while|forever", design);
        loops = loops.isEmpty() ? placesOf("for|repeat", design) : loops;
        String feedback = model.warnings().stream()
                .flatMap(warning -> FEEDBACK.matcher(warning).results())
                .map(place -> place.group(1))
                .distinct()
                .limit(MOST_PLACES)
                .collect(joining(" or "));
        return text + "}};\nconstexpr const char *kLoops = " + literal(loops.isEmpty() ? "" : ", at " + loops)
                + ";\nconstexpr const char *kFeedback = " + literal(feedback.isEmpty() ? "" : feedback + ": ") + ";\n"
                + (withInnerSignals ? "#define JUGGLE_INNER_SIGNALS\n" : "");
    }

    private static String placesOf(String keywords, Design design) {
        Pattern loop = Pattern.compile("\\b(" + keywords + ")\\b");
        return design.files().stream()
                .filter(file -> !file.path().startsWith(BuildFolder.FOLDER))
                .flatMap(file -> loop.matcher(file.code()).results().map(found -> file.placeAt(found.start())))
                .distinct()
                .limit(MOST_PLACES)
                .collect(joining(" or "));
    }

    private static String literal(String text) {
        return literal(text.getBytes(UTF_8));
    }

    private static String literal(byte[] bytes) {
        StringBuilder text = new StringBuilder("\"");
        for (byte each : bytes) {
            boolean isPlain = each >= ' ' && each <= '~' && "\"\\?".indexOf(each) < 0;
            text.append(isPlain ? Character.toString(each) : String.format("\\%03o", each & 0xFF));
        }
        return text + "\"";
    }
}
