package org.juggle.dashboard;

import static jakarta.servlet.http.HttpServletResponse.SC_CONFLICT;
import static jakarta.servlet.http.HttpServletResponse.SC_INTERNAL_SERVER_ERROR;
import static jakarta.servlet.http.HttpServletResponse.SC_PRECONDITION_FAILED;
import static jakarta.servlet.http.HttpServletResponse.SC_SERVICE_UNAVAILABLE;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonObject;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.juggle.controller.Focus;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Snapshot;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;

/** What the JSON API can see and do. The extender is looked up each time, as it may come and go. */
final class Api {
    private interface Work {
        void run(Api api, Arguments arguments, JsonObject outcome) throws Refusal, JuggleException;
    }

    private record Action(Work work, List<String> fields) {}

    private static final Map<String, Action> ACTIONS = Map.of(
            "juggle",
                    new Action(
                            (api, given, outcome) -> api.juggle(given),
                            List.of("service", "evict", "region", "regions", "onlyIfNeeded")),
            "release", new Action((api, given, outcome) -> api.release(given), List.of("service")),
            "focus", new Action((api, given, outcome) -> api.focus(given), List.of("bundle")),
            "controller", new Action((api, given, outcome) -> api.controller(given), List.of("name", "settings")),
            "fault", new Action(Api::fault, List.of("fault", "region")));

    private final BundleContext context;

    Api(BundleContext context) {
        this.context = context;
    }

    static boolean isAction(String name) {
        return ACTIONS.containsKey(name);
    }

    Snapshot snapshot() throws Refusal {
        return service(Juggler.class).snapshot();
    }

    /** Returns what the action has to tell beyond the new status. */
    JsonObject perform(String name, Arguments arguments) throws Refusal {
        Action action = requireNonNull(ACTIONS.get(name));
        arguments.allowOnly(
                Stream.concat(action.fields.stream(), Stream.of("deadline")).toList());
        if (arguments.instant("deadline").filter(Instant.now()::isAfter).isPresent()) {
            throw new Refusal(SC_PRECONDITION_FAILED, "the action reached the server too late, so nothing was done");
        }
        try {
            JsonObject outcome = new JsonObject();
            action.work.run(this, arguments, outcome);
            return outcome;
        } catch (JuggleException e) {
            throw new Refusal(e.isRefusal() ? SC_CONFLICT : SC_INTERNAL_SERVER_ERROR, String.valueOf(e.getMessage()));
        }
    }

    private void juggle(Arguments arguments) throws Refusal, JuggleException {
        String service = arguments.required("service");
        List<String> evict = arguments.list("evict");
        Optional<String> region = arguments.optional("region");
        Optional<Integer> count = arguments.count("regions");
        Juggler juggler = service(Juggler.class);
        boolean spares =
                arguments.flag("onlyIfNeeded") && !evict.isEmpty() && !isNeeded(evict, juggler, service, region);
        JuggleRequest request =
                JuggleRequest.of(service).evicting(spares ? List.of() : evict).because("asked for on the dashboard");
        if (count.isPresent()) {
            request = keepingRoute(request.inRegions(count.get()), juggler.status(service));
        }
        try {
            juggler.juggle(region.map(request::into).orElse(request));
        } catch (JuggleException e) {
            if (!e.isRefusal()) {
                throw e;
            }
            throw new Refusal(
                    SC_CONFLICT,
                    String.valueOf(e.getMessage()),
                    count.isPresent() ? List.of() : evictionsFor(juggler, service, region));
        }
    }

    /** A change of the number must not end what a person has chosen for the calls. */
    private static JuggleRequest keepingRoute(JuggleRequest request, ServiceStatus now) {
        JuggleRequest sized = now.pinned() ? request.forCallsFrom(now.smallestCall()) : request;
        return now.verified() ? sized.verifying() : sized;
    }

    private static boolean isNeeded(List<String> evict, Juggler juggler, String service, Optional<String> region) {
        return evictionsFor(juggler, service, region).stream().map(Set::copyOf).anyMatch(Set.copyOf(evict)::equals);
    }

    private static List<List<String>> evictionsFor(Juggler juggler, String service, Optional<String> region) {
        try {
            List<String> regions = juggler.regionsFor(service).stream()
                    .filter(each -> region.map(each::equals).orElse(true))
                    .toList();
            return Evictions.toMakeRoom(juggler.status(service), regions, juggler.snapshot());
        } catch (JuggleException noServiceOrNoBoard) {
            return List.of();
        }
    }

    private void release(Arguments arguments) throws Refusal, JuggleException {
        service(Juggler.class).release(arguments.required("service"));
    }

    private void focus(Arguments arguments) throws Refusal, JuggleException {
        Optional<String> bundle = arguments.optional("bundle");
        if (bundle.isPresent()) {
            service(Focus.class).moveTo(bundle(bundle.get()));
        } else {
            service(Focus.class).clear();
        }
    }

    private void controller(Arguments arguments) throws Refusal, JuggleException {
        service(Juggler.class).useController(arguments.required("name"), arguments.map("settings"));
    }

    private void fault(Arguments arguments, JsonObject outcome) throws Refusal, JuggleException {
        String fault = arguments.required("fault");
        if (fault.equals("clear")) {
            outcome.addProperty("withdrawn", service(Juggler.class).clearFaults());
        } else {
            service(Juggler.class)
                    .injectFault(fault, arguments.optional("region").orElse(null), 0);
        }
    }

    private Bundle bundle(String idOrName) throws JuggleException {
        return Stream.of(context.getBundles())
                .filter(bundle -> idOrName.equals(bundle.getSymbolicName())
                        || idOrName.equals(Long.toString(bundle.getBundleId())))
                .findFirst()
                .orElseThrow(() -> new JuggleException("there is no bundle '" + idOrName + "'"));
    }

    private <T> T service(Class<T> type) throws Refusal {
        ServiceReference<T> reference = context.getServiceReference(type);
        T service = reference == null ? null : context.getService(reference);
        if (service == null) {
            throw new Refusal(SC_SERVICE_UNAVAILABLE, "the bundle org.juggle.extender is not started");
        }
        // The extender's services are singletons, so holding one would only count up its uses.
        context.ungetService(reference);
        return service;
    }
}
