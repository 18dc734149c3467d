package org.juggle.framework.steering;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.Side;

/** Gets a service into hardware, at the cost of those that it was asked for longest ago. */
final class Evictor {
    private final Juggler juggler;
    private final String reason;
    private final Set<String> oldestFirst = new LinkedHashSet<>();

    Evictor(Juggler juggler, String reason) {
        this.juggler = juggler;
        this.reason = reason;
    }

    synchronized void place(String service) throws JuggleException {
        oldestFirst.remove(service);
        List<String> others = List.copyOf(oldestFirst);
        oldestFirst.add(service);
        for (int evicted = 0; juggler.status(service).side() != Side.FPGA; evicted++) {
            try {
                juggler.juggle(JuggleRequest.of(service)
                        .evicting(others.subList(0, evicted))
                        .because(reason));
                return;
            } catch (JuggleException e) {
                if (!e.isRefusal() || evicted == others.size()) {
                    throw e;
                }
            }
        }
    }
}
