package org.juggle.console.options;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.framework.Home;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import picocli.CommandLine.Option;

/** The options of every command that uses a board. */
public final class BoardOptions {
    private static final List<String> VIRTUAL_BOARDS = List.of("virtual", "virtual-single");
    private static final String TRUST_STORE_PROPERTY = "juggle.trust.store";

    @Option(
            names = "--board",
            paramLabel = "BOARD",
            description = "virtual, virtual-single, or a board file. The default is JUGGLE_BOARD, or else virtual.")
    void choose(String name) {
        board = name;
        named = true;
    }

    public String board = System.getProperty("juggle.board", System.getenv().getOrDefault("JUGGLE_BOARD", ""));
    private boolean named = !board.isEmpty();

    @Option(
            names = "--waveform",
            paramLabel = "FILE",
            description = "Saves the simulated board's signals as a VCD file. Keys are in it.")
    @Nullable
    public Path waveform;

    @Option(
            names = "--trust-store",
            paramLabel = "FILE",
            description = "Lets only bundles that are signed by one of these certificates' keys reach the hardware.")
    @Nullable
    public Path trustStore;

    public BoardOptions() {
        board = named ? board : "virtual";
    }

    /** Whether anything asks for a board. Only a simulated one has a waveform. */
    public boolean isWanted() {
        return named || waveform != null;
    }

    public void checkTrustStore() throws Failure {
        if (trustStore != null && !Files.isRegularFile(trustStore)) {
            throw new Failure("cannot read the trust store " + trustStore + ": no such file");
        }
    }

    /** Null for a virtual board. */
    public @Nullable Path file() {
        return isVirtual() ? null : Path.of(board);
    }

    public boolean isVirtual() {
        return VIRTUAL_BOARDS.contains(board);
    }

    /** A mistake in a file fails here. Hardware that is missing does not: services then run in Java. */
    public Launcher launcher() throws Failure, LaunchException {
        if (!isVirtual()) {
            checkBoardFile();
        }
        Launcher launcher = new Launcher(Home.fromProperty())
                .board(isVirtual() ? board : Path.of(board).toAbsolutePath().toString());
        checkTrustStore();
        if (trustStore != null) {
            launcher.property(TRUST_STORE_PROPERTY, trustStore.toAbsolutePath().toString());
        }
        return waveform == null ? launcher : launcher.waveform(waveform);
    }

    public void requireKnownBoard() throws Failure {
        if (!isVirtual() && !Files.isRegularFile(Path.of(board))) {
            throw new Failure("there is no board '" + board + "'; the boards are "
                    + String.join(" and ", VIRTUAL_BOARDS) + ", or a board file");
        }
    }

    private void checkBoardFile() throws Failure, LaunchException {
        requireKnownBoard();
        if (waveform != null) {
            throw new Failure("only a simulated board has a waveform");
        }
        for (Finding finding : Finding.ofBoard("files", board)) {
            if (finding.verdict() == Finding.Verdict.FAIL) {
                throw new Failure(finding.text());
            }
        }
    }
}
