package org.juggle.flow;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.juggle.flow.hdl.Design;
import org.juggle.flow.hdl.SavedText;
import org.juggle.flow.hdl.SourceFile;

/** The area that HLS has estimated for a core. It is in the top's attribute, and in a report beside the sources. */
public final class HlsReport {
    /** After the top's name, this names its report. */
    public static final String ENDING = "_csynth.xml";

    private static final Pattern ATTRIBUTE = Pattern.compile("HLS_SYN_MEM=[^\"]*");

    private HlsReport() {}

    static Optional<Area> areaOf(Design design) throws IOException {
        Area total = Area.NONE;
        for (SourceFile file : design.files()) {
            String attribute = ATTRIBUTE
                    .matcher(file.text())
                    .results()
                    .map(MatchResult::group)
                    .findFirst()
                    .orElse("");
            String report = "";
            for (Path other : design.otherFiles()) {
                if (file.modules().stream().anyMatch(module -> other.endsWith(module + ENDING))
                        && !attribute.isEmpty()) {
                    report = SavedText.read(design.root().resolve(other));
                }
            }
            total = total.plus(parse(attribute, report));
        }
        return Optional.of(total).filter(area -> !area.equals(Area.NONE));
    }

    /** The larger of each figure, as Vitis HLS writes 0 DSPs into the attribute whatever it uses. */
    static Area parse(String attribute, String report) {
        List<Integer> figures = List.of(
                        List.of("LUT", "LUT"),
                        List.of("FF", "FF"),
                        List.of("MEM", "BRAM_18K"),
                        List.of("DSP", "DSP(?:48E)?"))
                .stream()
                .map(names -> Math.max(
                        figureAfter("HLS_SYN_" + names.get(0) + "=", attribute),
                        figureAfter("<" + names.get(1) + ">", report)))
                .toList();
        return new Area(figures.get(0), figures.get(1), figures.get(2), figures.get(3));
    }

    private static int figureAfter(String label, String text) {
        return Pattern.compile(label + "(\\d{1,8})")
                .matcher(text)
                .results()
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .findFirst()
                .orElse(0);
    }
}
