package org.juggle.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import picocli.CommandLine.Option;

/** The options of every command that uses a board. */
final class BoardOptions {
    private static final List<String> BOARDS = List.of("virtual", "virtual-single");

    @Option(names = "--board", paramLabel = "BOARD", description = "virtual (the default), or virtual-single.")
    String board = "virtual";

    @Option(
            names = "--waveform",
            paramLabel = "FILE",
            description = "Saves the simulated board's signals as a VCD file. Keys are in it.")
    @Nullable
    Path waveform;

    Launcher launcher() throws Failure, LaunchException {
        if (!BOARDS.contains(board)) {
            throw new Failure("there is no board '" + board + "'; the boards are " + String.join(" and ", BOARDS));
        }
        Launcher launcher = new Launcher(Home.fromProperty()).board(board);
        return waveform == null ? launcher : launcher.waveform(waveform);
    }
}
