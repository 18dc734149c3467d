package org.juggle.benchmarks.controller;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.juggle.controller.ControllerStatus;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.SizeClass;
import org.juggle.framework.JuggleFramework;
import org.juggle.services.crypto.EncryptionService;
import org.osgi.framework.Bundle;

/**
 * A workload run for real under {@code adaptive}, on fresh copies of the ciphers, of which it knows nothing. The calls
 * go on while the controller looks, juggles and tries cores.
 *
 * @param pricedNanos its calls, on the sides where they ran, and its juggles, at the {@link MeasuredCosts}
 * @param callNanos its calls as they were timed, with cold code and the host's noise
 * @param juggleNanos its juggles as they were timed, with the reading of bitstreams
 * @param trialNanos its trials, each at the price of the workload's largest call
 * @param lookNanos the rest of the controller's processor time
 */
public record LiveRun(
        double pricedNanos,
        double callNanos,
        double juggleNanos,
        double trialNanos,
        double lookNanos,
        long looks,
        long juggles) {
    /** All that the controller caused, though most of it could run beside the calls. */
    public double asTimedNanos() {
        return callNanos + juggleNanos + trialNanos + lookNanos;
    }

    public static LiveRun of(JuggleFramework framework, Workload workload, MeasuredCosts costs) throws Exception {
        Juggler juggler = framework.juggler();
        List<Bundle> copies = new ArrayList<>();
        List<EncryptionService> services = new ArrayList<>();

        for (String cipher : workload.ciphers()) {
            String name = workload.name() + copies.size();
            Bundle copy =
                    framework.context().installBundle(name, new ByteArrayInputStream(CoModuleCopy.of(cipher, name)));
            copy.start();
            copies.add(copy);
            services.add(MeasuredCosts.keyed(framework, name, cipher));
        }
        MeteredController controller = new MeteredController(framework);
        juggler.useController(MeteredController.METERED, Map.of());
        awaitController(juggler);
        ByteBuffer data = ByteBuffer.allocate(MeasuredCosts.LARGEST_CALL);
        for (Workload.Call call : workload.calls()) {

            services.get(call.service()).encrypt(data, call.bytes());
            juggler.keepPace();
        }
        awaitController(juggler);
        juggler.useController("manual", Map.of());
        controller.unregister();
        LiveRun run = total(juggler, workload, costs, controller);
        for (Bundle copy : copies) {
            copy.uninstall();
        }
        return run;
    }

    static void awaitController(Juggler juggler) throws IOException {
        for (ControllerStatus status = juggler.snapshot().controller();
                status.busy();
                status = juggler.snapshot().controller()) {
            if (status.problem().isPresent()) {
                throw new IOException(status.problem().get());
            }
            LockSupport.parkNanos(500_000);
        }
    }

    private static LiveRun total(Juggler juggler, Workload workload, MeasuredCosts costs, MeteredController controller)
            throws JuggleException {
        double priced = 0;
        double onClock = 0;
        double trials = 0;
        long juggles = 0;
        int largest =
                workload.calls().stream().mapToInt(Workload.Call::bytes).max().orElseThrow();
        for (int service = 0; service < workload.ciphers().size(); service++) {
            ServiceStatus status = juggler.status(workload.name() + service);
            for (SizeClass calls : status.sizeClasses()) {
                priced += calls.count() * costs.nanos(workload.ciphers().get(service), calls.side(), calls.fromBytes());
                onClock += (double) calls.nanos();
            }
            trials += status.trials() * costs.nanos(workload.ciphers().get(service), Side.FPGA, largest);
            juggles += status.juggles();
        }
        return new LiveRun(
                priced + juggles * costs.juggleNanos(),
                onClock,
                (double) controller.juggleNanos(),
                trials,
                (double) controller.lookNanos(),
                controller.looks(),
                juggles);
    }
}
