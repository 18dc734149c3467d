package org.juggle.extender.operation;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.extender.events.EventLog;
import org.juggle.extender.placement.CurrentBoard;
import org.juggle.extender.placement.Placement;
import org.juggle.extender.placement.RegionTable;
import org.juggle.extender.placement.Requester;
import org.juggle.extender.service.AcceleratedService;
import org.juggle.extender.service.ServiceRegistrar;
import org.juggle.extender.support.CleanUp;
import org.juggle.extender.support.Log;
import org.juggle.extender.support.StackRoom;
import org.juggle.extender.support.Ticket;
import org.juggle.extender.support.TicketQueue;
import org.juggle.extender.tracking.CoModuleTracker;

/** Lets one juggle at a time change what is where on the board. Thread-safe. */
public final class JuggleCoordinator {
    private static final Duration LOCK_LIMIT = Duration.ofMinutes(2);

    private interface Exclusive<T> {
        T run() throws JuggleException;
    }

    private final CurrentBoard board;
    private final CoModuleTracker modules;
    private final EventLog events;
    private final TicketQueue juggling = new TicketQueue();

    public JuggleCoordinator(CurrentBoard board, CoModuleTracker modules, EventLog events) {
        this.board = board;
        this.modules = modules;
        this.events = events;
    }

    public void attach(Board offered) {
        board.offer(offered);
        events.wakeController();
    }

    public void detach(Board gone) {
        board.withdraw(gone).ifPresent(this::close);
        events.wakeController();
    }

    private void close(RegionTable table) {
        List<ServiceRegistrar> registrars = hardwareOnly(modules.services()
                .filter(service -> !service.regions().isEmpty())
                .toList());
        Ticket withdrawal = new Ticket();
        try {
            CleanUp.each(registrars, registrar -> registrar.withdrawToStop(withdrawal));
        } finally {
            try {
                table.close("the board stopped");
            } finally {
                withdrawal.ended = true;
                board.endWithdrawal();
                CleanUp.each(registrars, ServiceRegistrar::update);
            }
        }
    }

    public JuggleEvent juggle(JuggleRequest request, Requester requester) throws JuggleException {
        StackRoom.require();
        try {
            return juggle(modules.find(request.service()), request, requester);
        } catch (JuggleException e) {
            if (e.isRefusal()) {
                logRefusal("juggling " + request.service(), e);
            }
            throw e;
        }
    }

    public static void logRefusal(String action, JuggleException cause) {
        Log.event(System.Logger.Level.INFO, () -> action + " was refused: " + cause.getMessage());
    }

    private JuggleEvent juggle(AcceleratedService service, JuggleRequest request, Requester requester)
            throws JuggleException {
        try {
            List<AcceleratedService> evicted = new ArrayList<>();
            for (String name : request.evictions()) {
                evicted.add(modules.find(name));
            }
            JuggleOperation operation = new JuggleOperation(board.usable(), request, requester, service, evicted);
            List<AcceleratedService> stranded = operation.stranded();
            if (!stranded.isEmpty()) {
                // A refusal changes nothing, so it must come before anything is unregistered.
                exclusively(List.of(), operation::rehearse);
            }
            return exclusively(stranded, operation::run);
        } catch (JuggleException e) {
            if (e.isRefusal()) {
                events.publish(JuggleEvent.Kind.REFUSED, service.key(), null, String.valueOf(e.getMessage()));
            }
            throw e;
        } finally {
            service.registrar().update();
        }
    }

    /** Returns whether it was in hardware. */
    public boolean release(String name, String reason, Requester requester) throws JuggleException {
        StackRoom.require();
        try {
            return release(modules.find(name), reason, requester);
        } catch (JuggleException e) {
            logRefusal("releasing " + name, e);
            throw e;
        }
    }

    private boolean release(AcceleratedService service, String reason, Requester requester) throws JuggleException {
        requester.checkStillInCharge();
        for (Placement before : service.regions().placements()) {
            // A refusal changes nothing, so it must come before anything is unregistered.
            requester.checkMayMove(before);
        }
        return exclusively(List.of(service), () -> {
            requester.checkStillInCharge();
            List<Placement> placements = service.regions().placements();
            for (Placement placement : placements) {
                requester.checkMayMove(placement);
            }
            JuggleOperation.drain(placements);
            CleanUp.each(placements, placement -> placement.release(reason));
            return !placements.isEmpty();
        });
    }

    public List<String> regionsFor(AcceleratedService service) throws JuggleException {
        Board device = board.usable().board();
        Set<BoardRegion> found =
                exclusively(List.of(), () -> service.bitstreams().likelyRegions(device));
        return device.regions().stream()
                .filter(found::contains)
                .map(BoardRegion::name)
                .toList();
    }

    /** Consumers of a hardware-only service among {@code leaving} see it unregistered while it still works. */
    private <T> T exclusively(List<AcceleratedService> leaving, Exclusive<T> action) throws JuggleException {
        RegionTable current = board.find().orElse(null);
        if (juggling.isHeldByThisThread()
                || (current != null
                        && current.placements().stream()
                                .anyMatch(placement -> placement.core().isInUseByThisThread()))) {
            throw new JuggleException(
                    "a driver cannot juggle: the juggle might have to wait for the driver's own call");
        }
        List<ServiceRegistrar> registrars = hardwareOnly(leaving);
        Ticket ticket = new Ticket();
        try {
            for (ServiceRegistrar registrar : registrars) {
                registrar.withdraw(ticket);
            }
            if (!juggling.awaitTurn(ticket, LOCK_LIMIT)) {
                throw new JuggleException("another juggle has held the board for " + LOCK_LIMIT.toSeconds() + " s");
            }
            return betweenSettlings(action);
        } finally {
            ticket.ended = true;
            juggling.remove(ticket);
            CleanUp.each(registrars, ServiceRegistrar::update);
        }
    }

    /** Before too, as an error may have cut off a fault's clean-up, or the last settling. */
    private <T> T betweenSettlings(Exclusive<T> action) throws JuggleException {
        board.find().ifPresent(RegionTable::settle);
        try {
            return action.run();
        } finally {
            board.find().ifPresent(RegionTable::settle);
        }
    }

    private static List<ServiceRegistrar> hardwareOnly(List<AcceleratedService> services) {
        return services.stream()
                .filter(AcceleratedService::isHardwareOnly)
                .map(AcceleratedService::registrar)
                .toList();
    }
}
