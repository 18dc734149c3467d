package org.juggle.examples.busiest;

import java.time.Duration;
import java.util.Comparator;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Controller;
import org.juggle.controller.Controls;
import org.juggle.controller.JuggleException;
import org.juggle.controller.Room;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.Snapshot;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/** Keeps the service that has been given most bytes in hardware, and looks at least once a second. */
public final class Busiest implements Controller, BundleActivator {
    @Override
    public void steer(Controls controls) throws JuggleException {
        controls.steerAgainIn(Duration.ofSeconds(1));
        Snapshot snapshot = controls.snapshot();
        ServiceStatus busiest = snapshot.services().stream()
                .max(Comparator.comparingLong(Busiest::bytes))
                .orElse(null);
        if (busiest == null || bytes(busiest) == 0 || busiest.side() == Side.FPGA) {
            return;
        }
        List<Room> rooms = controls.roomsFor(busiest, snapshot);
        Room room = rooms.stream()
                .min(Comparator.comparingInt(each -> each.occupants().size()))
                .orElse(null);
        if (room != null && busiest.hold().isZero() && busiest.keptOut().isEmpty()) {
            controls.juggle(room.requestFor(busiest).because(busiest.name() + " has been given most bytes."));
        }
    }

    private static long bytes(ServiceStatus service) {
        return service.calls().stream().mapToLong(CallStatistics::bytes).sum();
    }

    @Override
    @SuppressWarnings("JdkObsolete") // OSGi wants a Dictionary
    public void start(BundleContext context) {
        context.registerService(Controller.class, this, new Hashtable<>(Map.of(Controller.NAME, "busiest")));
    }

    @Override
    public void stop(BundleContext context) {}
}
