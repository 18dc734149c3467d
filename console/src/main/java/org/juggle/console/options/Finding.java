package org.juggle.console.options;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.spi.ToolProvider;
import org.juggle.console.Failure;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;

/** One result of examining the machine. The text of a failure ends in its remedy. */
public record Finding(Verdict verdict, String subject, String text) {
    public enum Verdict {
        OK,
        NOTE,
        /** A file that the board file names is not there. */
        MISSING,
        FAIL
    }

    /**
     * Asks the board's own bundle, which is not on this program's class path.
     *
     * @param scope {@code files} for a board file alone, {@code all}, or {@code self-check} for the clock too
     */
    public static List<Finding> ofBoard(String scope, String board) throws Failure, LaunchException {
        Home home = Home.fromProperty();
        StringWriter lines = new StringWriter();
        try {
            List<URL> jars = new ArrayList<>();
            for (Path jar : home.bundles("core")) {
                jars.add(jar.toUri().toURL());
            }
            try (URLClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), Finding.class.getClassLoader())) {
                ServiceLoader.load(ToolProvider.class, loader).stream()
                        .filter(provider -> provider.type().getClassLoader() == loader)
                        .findFirst()
                        .orElseThrow(() -> new Failure("the board's bundle is missing from " + home.folder()))
                        .get()
                        .run(new PrintWriter(lines), new PrintWriter(Writer.nullWriter()), scope, board);
            }
        } catch (IOException e) {
            throw Failure.cannot("read", home.folder(), e);
        }
        return lines.toString()
                .lines()
                .map(line -> line.split("\t", 3))
                .map(cells -> new Finding(Verdict.valueOf(cells[0]), cells[1], cells[2]))
                .toList();
    }

    public boolean failed() {
        return verdict == Verdict.FAIL || verdict == Verdict.MISSING;
    }
}
