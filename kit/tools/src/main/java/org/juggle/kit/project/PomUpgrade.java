package org.juggle.kit.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Brings the pom of a project that another release made to this one. Only the words that name Juggle's jars change. */
final class PomUpgrade {
    private static final Pattern VERSION = Pattern.compile("(?<=<juggle\\.version>)\\s*([\\w.-]+)\\s*(?=</)");
    private static final String FLOW_IN_BITSTREAMS = "org.juggle.bitstreams.flow.CoreFlow";

    private PomUpgrade() {}

    /** Returns what there is to tell, if it has changed the pom. */
    static Optional<String> of(Path pom, String version) throws IOException {
        // This encoding gives every other byte back as it was.
        String text = Files.readString(pom, ISO_8859_1);
        Matcher named = VERSION.matcher(text);
        if (!named.find() || named.group(1).equals(version)) {
            return Optional.empty();
        }
        String earlier = named.group(1);
        Path copy = Files.copy(pom, pom.resolveSibling("pom.xml." + earlier), StandardCopyOption.REPLACE_EXISTING);
        String upgraded = named.replaceFirst(version);
        if (upgraded.contains(FLOW_IN_BITSTREAMS)) {
            upgraded = upgraded.replace(FLOW_IN_BITSTREAMS, "org.juggle.flow.CoreFlow")
                    .replace(">juggle-bitstreams<", ">juggle-flow<");
        }
        Files.writeString(pom, upgraded, ISO_8859_1);
        return Optional.of(
                pom + " now names Juggle " + version + "; the one for " + earlier + " is " + copy.getFileName());
    }
}
