package org.juggle.system;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Side;
import org.juggle.framework.FrameworkKind;
import org.juggle.framework.Home;
import org.juggle.framework.JuggleFramework;
import org.juggle.framework.Launcher;
import org.juggle.services.math.AddService;

/** Starts a framework, juggles the adder and checks its calls. {@code scripts/embedded.sh} compiles it alone. */
public final class MinimalRuntime {
    private static final int CALLS = 1000;

    private MinimalRuntime() {}

    public static void main(String[] arguments) throws Exception {
        FrameworkKind kind = FrameworkKind.valueOf(arguments[0].toUpperCase(Locale.ROOT));
        // From before the JVM began, if the caller tells when that was.
        long start = Long.getLong("started", System.currentTimeMillis());
        try (JuggleFramework framework =
                new Launcher(Home.fromProperty()).framework(kind).start()) {
            AddService adder = framework.service(AddService.class, "add");
            require(adder.add(40, 2) == 42, "Java added wrongly");
            long answering = System.currentTimeMillis();
            framework.juggler().juggle("add");
            long juggled = System.currentTimeMillis();
            for (int call = 0; call < CALLS; call++) {
                int operand = call * 0x9E3779B9;
                require(adder.add(operand, -call) == operand - call, "the core added wrongly");
            }
            long inHardware = framework.juggler().status("add").total(Side.FPGA, CallStatistics::count);
            require(inHardware == CALLS, "only " + inHardware + " calls ran in hardware");
            // A copy that the board had to unpack itself has a random name. On Concierge it always does that.
            require(
                    kind == FrameworkKind.CONCIERGE
                            || proc("maps").stream().anyMatch(line -> line.endsWith("libjuggle.so")),
                    "the framework did not pick the library by Bundle-NativeCode");
            System.out.printf(
                    "%s on %s: answers after %d ms, juggles in %d ms, %d checked calls in simulated hardware; "
                            + "peak resident memory %s with a heap of at most %d MiB (measured)%n",
                    kind.label(),
                    System.getProperty("os.arch"),
                    answering - start,
                    juggled - answering,
                    CALLS,
                    proc("status").stream()
                            .filter(line -> line.startsWith("VmHWM:"))
                            .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024 + " MiB")
                            .findFirst()
                            .orElseThrow(),
                    Runtime.getRuntime().maxMemory() >> 20);
        }
    }

    private static List<String> proc(String file) throws Exception {
        return Files.readAllLines(Path.of("/proc/self", file));
    }

    private static void require(boolean condition, String failure) {
        if (!condition) {
            throw new AssertionError(failure);
        }
    }
}
