package org.juggle.extender.state;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.juggle.board.BoardRegion;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Step;
import org.juggle.extender.control.Controllers;
import org.juggle.extender.operation.JuggleCoordinator;
import org.juggle.extender.placement.CurrentBoard;
import org.juggle.extender.placement.Placement;
import org.juggle.extender.placement.RegionTable;
import org.juggle.extender.placement.Requester;
import org.juggle.extender.placement.Routing;
import org.juggle.extender.service.AcceleratedService;
import org.juggle.extender.standing.TrackRecords;
import org.juggle.extender.stats.ConsumerCalls;
import org.juggle.extender.support.BundleNames;
import org.juggle.extender.support.Log;
import org.juggle.extender.support.Threads;
import org.juggle.extender.tracking.CoModuleTracker;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/**
 * Saves pins, routes, track records and the controllers' configuration, and restores each as soon as its service, its
 * consumer and the board are there. What cannot be restored stays saved. Thread-safe.
 */
public final class StateKeeper implements ChoiceRecorder, AutoCloseable {
    private final BundleContext context;
    private final StateFile file;
    private final CurrentBoard board;
    private final CoModuleTracker modules;
    private final JuggleCoordinator juggles;
    private final Controllers controllers;
    private final TrackRecords records;
    private final ExecutorService restorer = Threads.serial("juggle-restorer", Integer.MAX_VALUE);
    /** Each service is tried once on each board. */
    private final Map<AcceleratedService, RegionTable> tried = Collections.synchronizedMap(new WeakHashMap<>());

    /** Make it before any controller is tracked. */
    public StateKeeper(
            BundleContext context,
            Path folder,
            CurrentBoard board,
            CoModuleTracker modules,
            JuggleCoordinator juggles,
            Controllers controllers,
            TrackRecords records)
            throws IOException {
        this.context = context;
        this.file = StateFile.open(folder.toAbsolutePath());
        this.board = board;
        this.modules = modules;
        this.juggles = juggles;
        this.controllers = controllers;
        controllers.resume(file.choices().controller(), values -> file.change(saved -> saved.withController(values)));
        this.records = records;
        records.resume(file.choices().bitstreams(), this::saveRecords);
    }

    private void saveRecords() {
        file.change(saved -> saved.withBitstreams(records.all()));
    }

    @Override
    public void confirmSaved() throws JuggleException {
        Optional<String> reason = file.unsaved();
        if (reason.isPresent()) {
            throw new JuggleException(
                    Step.ROUTE, "the change has been made, but a restart would lose it: " + reason.get(), null);
        }
    }

    /** Saves a pin for each region that it has, and not what was asked, as two requests may come in either order. */
    @Override
    public void notePlace(AcceleratedService service) {
        file.change(saved -> {
            Choices next = saved.withoutPins(pin -> names(pin, service));
            RegionTable table = board.find().orElse(null);
            for (Placement placement : service.regions().placements()) {
                Routing routing = placement.routing();
                if (table != null && routing.isPinned() && !placement.isRetiring()) {
                    tried.put(service, table);
                    next = next.withoutPins(pin -> overlaps(pin, placement.region(), table))
                            .with(new Choices.Pin(
                                    service.bundleName(),
                                    service.name(),
                                    placement.region().name(),
                                    routing.smallestCall(),
                                    routing.isVerified()));
                }
            }
            return next;
        });
    }

    @Override
    public void noteRoute(AcceleratedService service, Bundle consumer) {
        Choices.JavaRoute route = new Choices.JavaRoute(service.bundleName(), service.name(), BundleNames.of(consumer));
        ConsumerCalls calls = service.callsOf(consumer);
        file.change(saved -> saved.with(route, calls.isKeptInJava()));
    }

    private static boolean names(Choices.OfService choice, AcceleratedService service) {
        return choice.service().equals(service.name()) && choice.bundle().equals(service.bundleName());
    }

    private static boolean overlaps(Choices.Pin pin, BoardRegion other, RegionTable table) {
        return table.board().regions().stream()
                .anyMatch(region -> region.name().equals(pin.region()) && RegionTable.overlap(region, other));
    }

    private Optional<AcceleratedService> serviceOf(Choices.OfService choice) {
        return modules.services().filter(service -> names(choice, service)).findFirst();
    }

    /** At once, so that a consumer's very first call stays in Java. */
    public void restoreRoutes() {
        for (Choices.JavaRoute route : file.choices().routes()) {
            serviceOf(route)
                    .ifPresent(service -> Stream.of(context.getBundles())
                            .filter(bundle -> route.consumer().equals(BundleNames.of(bundle)))
                            .forEach(consumer -> service.callsOf(consumer).keepInJava(true)));
        }
    }

    public void onEvent(JuggleEvent event) {
        if (event.kind() == JuggleEvent.Kind.ADDED) {
            restoreLater();
        } else if (event.kind() == JuggleEvent.Kind.FAULT) {
            // It has ended the pin.
            modules.matching(event.serviceKey()).forEach(this::notePlace);
        }
    }

    /** For when a service or a board has come. */
    public void restoreLater() {
        restorer.execute(this::restoreAll);
    }

    /** For the end of start-up: waits for the pins, and says what is still missing. */
    public void finishRestoring() {
        try {
            restorer.submit(this::restoreAll).get(5, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            Log.warn("restoring the state did not finish: " + Log.describe(e));
        }
        for (Choices.Pin pin : file.choices().pins()) {
            if (serviceOf(pin).isEmpty()) {
                Log.warn(cannotRestore(pin) + " until the co-module " + pin.bundle() + " starts with that service");
            }
        }
        controllers.warnIfNoneIsActive();
    }

    private void restoreAll() {
        restoreRoutes();
        RegionTable table = board.find().orElse(null);
        for (Choices.Pin pin : file.choices().pins()) {
            AcceleratedService service = serviceOf(pin).orElse(null);
            if (table != null
                    && service != null
                    && !restorer.isShutdown()
                    && file.choices().pins().contains(pin)
                    && !table.equals(tried.put(service, table))) {
                file.choices().pins().stream()
                        .filter(each -> names(each, service))
                        .forEach(each -> restore(each, service, table));
            }
        }
    }

    private void restore(Choices.Pin pin, AcceleratedService service, RegionTable table) {
        List<String> inTheWay = placedByAController(pin, service, table);
        long restored = service.regions().open().stream()
                .filter(placement -> placement.routing().isPinned())
                .count();
        JuggleRequest request = JuggleRequest.of(service.key())
                .into(pin.region())
                .inRegions((int) restored + 1)
                .evicting(inTheWay)
                .forCallsFrom(pin.from())
                .because("its pin was restored");
        try {
            juggles.juggle(pin.verify() ? request.verifying() : request, Requester.PERSON);
        } catch (JuggleException e) {
            if (e.isRefusal() && !inTheWay.containsAll(placedByAController(pin, service, table))) {
                restore(pin, service, table);
            } else {
                Log.warn(cannotRestore(pin)
                        + (service.isHardwareOnly() || restored > 0 ? ": " : ", so it runs in Java: ")
                        + e.getMessage());
            }
        }
    }

    private List<String> placedByAController(Choices.Pin pin, AcceleratedService pinned, RegionTable table) {
        return modules.services()
                .filter(service -> service != pinned
                        && service.regions().placements().stream()
                                .anyMatch(placement ->
                                        !placement.routing().isPinned() && overlaps(pin, placement.region(), table)))
                .map(AcceleratedService::key)
                .toList();
    }

    private static String cannotRestore(Choices.Pin pin) {
        return "the pin of " + pin.service() + " in " + pin.region() + " cannot be restored";
    }

    @Override
    public void close() {
        restorer.shutdown();
        saveRecords();
        file.close();
    }
}
