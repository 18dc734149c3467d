package org.juggle.kit.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.flow.SharedFiles;
import org.juggle.framework.Home;

/**
 * Copies the distribution's {@code repository} into Maven's local one. A {@code file:} repository in the pom would be
 * lost to any mirror of {@code *}, and Maven would never notice that a rebuilt checkout has changed its jars.
 */
public final class LocalRepository {
    private static final Pattern OPTION = Pattern.compile("-Dmaven\\.repo\\.local=(\\S+)");
    private static final Pattern SETTING = Pattern.compile("<localRepository>\\s*([^<]+?)\\s*</localRepository>");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{(env\\.)?([^}]+)}");

    private LocalRepository() {}

    /** Returns the local repository. */
    public static Path update(Home home) throws IOException {
        Path shipped = home.folder().resolve("repository");
        Path local = find();
        try (Stream<Path> tree = Files.walk(shipped)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                Path copy = local.resolve(shipped.relativize(file));
                if (!Files.exists(copy) || Files.mismatch(file, copy) != -1) {
                    SharedFiles.copyWhole(file, copy);
                }
            }
        }
        return local;
    }

    private static Path find() throws IOException {
        Matcher option = OPTION.matcher(Objects.requireNonNullElse(System.getenv("MAVEN_OPTS"), ""));
        if (option.find()) {
            return Path.of(option.group(1)).toAbsolutePath();
        }
        String user = System.getProperty("user.home");
        Path settings = Path.of(user, ".m2", "settings.xml");
        Matcher setting = SETTING.matcher(
                Files.exists(settings) ? Files.readString(settings).replaceAll("(?s)<!--.*?-->", "") : "");
        if (!setting.find()) {
            return settings.resolveSibling("repository");
        }
        String path = PLACEHOLDER
                .matcher(setting.group(1))
                .replaceAll(name -> Matcher.quoteReplacement(String.valueOf(
                        name.group(1) != null ? System.getenv(name.group(2)) : System.getProperty(name.group(2)))));
        return Path.of(path).toAbsolutePath();
    }
}
