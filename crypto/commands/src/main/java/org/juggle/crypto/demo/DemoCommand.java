package org.juggle.crypto.demo;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.console.options.BoardOptions;
import org.juggle.console.options.DashboardOptions;
import org.juggle.controller.BoardStatus;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.Snapshot;
import org.juggle.crypto.streams.BlockStream;
import org.juggle.crypto.streams.Input;
import org.juggle.crypto.streams.ProgressBar;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.LaunchException;
import org.juggle.framework.Launcher;
import org.juggle.framework.steering.Flipper;
import org.juggle.framework.steering.RunReport;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.shell.text.Table;
import org.juggle.shell.text.Text;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "demo",
        description = "Encrypts a file while Triple-DES moves between Java and the FPGA, and checks the result.")
public final class DemoCommand implements Callable<Integer> {
    private static final String SERVICE = "tdes";
    private static final int SAMPLE_BYTES = 4 << 20;
    private static final int TIMELINE_WIDTH = 64;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "What to encrypt; sample data by default. Nothing is written.")
    @Nullable
    Path file;

    @Mixin
    BoardOptions board = new BoardOptions();

    @Mixin
    DashboardOptions dashboard = new DashboardOptions();

    @Override
    public Integer call()
            throws Failure, LaunchException, JuggleException, InterruptedException, GeneralSecurityException,
                    IOException {
        Launcher launcher = board.launcher();
        // A framework of its own, so that the page shows the applications and not the opening's flips.
        Launcher watched = dashboard.addTo(board.launcher());
        try (Input input = file == null ? sample() : Input.open(file);
                DemoCheck check = new DemoCheck();
                JuggleFramework framework = launcher.start()) {

            Juggler juggler = framework.juggler();
            EncryptionService cipher = framework.service(EncryptionService.class, SERVICE);
            cipher.loadKey(HexFormat.of().parseHex(DemoCheck.PUBLIC_KEY));
            input.alsoSendTo(check::plaintext);

            StringBuilder sides = new StringBuilder();
            long bytes = encrypt(
                    new BlockStream((data, length) -> cipher.encrypt(ByteBuffer.wrap(data), length), 8, false, true),
                    juggler,
                    input,
                    check,
                    sides);
            print(bytes, juggler.status(SERVICE), juggler.snapshot(), sides);
            System.out.println("\nSHA-256 of the result: " + check.digest());
            System.out.println("It equals the result of " + check.verify());
        }
        if (dashboard.isWanted()) {
            try (JuggleFramework framework = watched.start()) {
                DashboardOptions.announce(framework);
                DemoTraffic.run(framework, SERVICE);
            }
        }
        return 0;
    }

    private static Input sample() {
        byte[] bytes = new byte[SAMPLE_BYTES];
        new Random(2011).nextBytes(bytes);
        return Input.of("sample data", bytes);
    }

    private static long encrypt(BlockStream stream, Juggler juggler, Input input, DemoCheck check, StringBuilder sides)
            throws Failure, JuggleException, InterruptedException {
        AtomicLong fpgaCalls = new AtomicLong();
        boolean hasHardware = juggler.snapshot().board().problem().isEmpty();
        try (Flipper flipper = hasHardware ? Flipper.start(juggler, SERVICE) : null;
                ProgressBar progress = new ProgressBar(input.remaining(), true)) {
            return stream.run(input, check::ciphertext, BlockStream.chunkForManyCalls(input.remaining()), done -> {
                long now = juggler.status(SERVICE).total(Side.FPGA, CallStatistics::count);
                char side = fpgaCalls.getAndSet(now) == now ? '.' : 'F';
                if (sides.length() < TIMELINE_WIDTH) {
                    sides.append(side);
                }
                progress.show(done);
                if (flipper != null) {
                    flipper.afterCall();
                }
            });
        }
    }

    private void print(long bytes, ServiceStatus service, Snapshot snapshot, CharSequence sides) {
        BoardStatus status = snapshot.board();
        RunReport report = RunReport.of(bytes, snapshot);
        System.out.println("Encrypted " + Text.count(bytes) + " bytes of "
                + (file == null ? "sample data" : Text.printable(file.toString())) + " with Triple-DES, on the "
                + (report.simulated() ? "simulated " : "") + "board '" + status.name() + "'.");
        System.out.println("The service moved " + (report.juggles() == 1 ? "once" : report.juggles() + " times")
                + "; its caller held one reference and loaded its key once.\n");
        System.out.println(
                "  " + sides + (report.javaCalls() + report.fpgaCalls() > sides.length() ? " and so on" : ""));
        System.out.println("  each call in turn: F in the FPGA, . in Java\n");

        Table table = new Table("  SIDE", ">CALLS", ">BYTES", ">CYCLES", ">RATE", "");
        for (Side side : Side.values()) {
            long sideBytes = service.total(side, CallStatistics::bytes);
            table.row(
                    "  " + side.label(),
                    Text.count(service.total(side, CallStatistics::count)),
                    Text.count(sideBytes),
                    side == Side.JAVA ? "-" : Text.count(report.callCycles()),
                    Text.rate(sideBytes, service.total(side, CallStatistics::nanos)),
                    side == Side.JAVA
                            ? "measured, with JIT warm-up"
                            : status.clock().label() + (report.simulated() ? " at 100 MHz, with JIT warm-up" : ""));
        }
        System.out.print(table);

        List<JuggleEvent> juggles = snapshot.history().stream()
                .filter(event -> event.kind() == JuggleEvent.Kind.JUGGLED)
                .sorted(Comparator.comparing(JuggleEvent::duration))
                .toList();
        if (!juggles.isEmpty()) {
            JuggleEvent median = juggles.get((juggles.size() - 1) / 2);
            System.out.println("\nA move to hardware wrote " + Text.count(median.bitstreamBytes())
                    + " bytes through the ICAP, and took " + Text.duration(median.duration())
                    + (juggles.size() == 1 ? " (with reading the bitstreams, " : " (median, ")
                    + status.clock().label() + ").");
        }
    }
}
