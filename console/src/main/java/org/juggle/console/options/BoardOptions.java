package org.juggle.console.options;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.juggle.bitstreams.virtual.VirtualBoards;
import org.juggle.board.startup.Doctor;
import org.juggle.board.startup.Finding;
import org.juggle.console.Failure;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.framework.settings.Settings;
import picocli.CommandLine.Option;

/** The options of every command that uses a board. */
public final class BoardOptions {
    @Option(
            names = "--board",
            paramLabel = "BOARD",
            description = VirtualBoards.DEFAULT + ", " + VirtualBoards.SINGLE
                    + ", or a board file. The default is JUGGLE_BOARD, or else " + VirtualBoards.DEFAULT + ".")
    @Nullable
    String name = Settings.Board.defaultName();

    @Option(
            names = "--waveform",
            paramLabel = "FILE",
            description = "Saves the simulated board's signals as a VCD file. Keys are in it.")
    @Nullable
    Path waveform;

    @Option(
            names = "--trust-store",
            paramLabel = "FILE",
            description = "Lets only bundles that are signed by one of these certificates' keys reach the hardware.")
    @Nullable
    Path trustStore;

    public Settings.Board settings() {
        return new Settings.Board(name, waveform, trustStore);
    }

    /** Whether anything asks for a board. Only a simulated one has a waveform. */
    public boolean isWanted() {
        return name != null || waveform != null;
    }

    /** A mistake in a file fails here. Hardware that is missing does not: services then run in Java. */
    public Launcher launcher() throws Failure, LaunchException {
        Launcher launcher = settings().addTo(new Launcher(Home.fromProperty()));
        if (settings().file().isPresent()) {
            for (Finding finding : Doctor.ofFiles(settings().file().get())) {
                if (finding.verdict() == Finding.Verdict.FAIL) {
                    throw new Failure(finding.text());
                }
            }
        }
        return launcher;
    }
}
