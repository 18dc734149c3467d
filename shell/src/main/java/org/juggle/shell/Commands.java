package org.juggle.shell;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.felix.service.command.Descriptor;
import org.jspecify.annotations.Nullable;
import org.juggle.controller.Focus;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Snapshot;
import org.juggle.shell.text.Text;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** The commands. Each has its help as one text, whose first line is its usage. */
public final class Commands {
    private static final String LIST = """
            juggle:list
            Lists the accelerated services and where each runs, and what is wrong with any co-module.""";
    private static final String REGIONS = """
            juggle:regions
            Shows the board's regions and what is in them, or why there is no hardware.""";
    private static final String JUGGLE = """
            juggle:juggle SERVICE [EVICT...] [--region REGION] [--regions N] [--from BYTES] [--force] [--verify]
            Moves SERVICE, by name or service.id, to hardware, and each EVICT back to Java.
            It is then pinned: no controller moves it until it is released.
            --regions makes it hold N regions, so that N of its calls can run at once.
            --from keeps smaller calls in Java. --force lets back a service that is held or kept out for faulting.
            --verify runs every call in hardware and in Java, returns Java's result, and reports any difference.
            See also juggle:list, regions, release, route, stats, controller, focus and fault.""";
    private static final String RELEASE = """
            juggle:release SERVICE
            Moves SERVICE back to Java, once its calls in hardware have finished.""";
    private static final String STATS = """
            juggle:stats [SERVICE] [--json]
            Shows calls, bytes and latency by service, consumer, method and side; what hardware has saved, and from
            which size on; and how the regions have been used. With SERVICE, it also shows the calls by size.""";
    private static final String CONTROLLER = """
            juggle:controller [NAME [SETTING VALUE]...]
            Makes NAME the active controller, and changes its settings. Without NAME, shows the active one with its
            settings and its latest decisions.""";
    private static final String FOCUS = """
            juggle:focus [BUNDLE|--none]
            Gives the focus to BUNDLE, by id or symbolic name, as a window manager would. The controller foreground
            follows it. Without an argument, shows who has it.""";
    private static final String ROUTE = """
            juggle:route SERVICE BUNDLE java|fpga
            With java, keeps the calls of BUNDLE, by id or symbolic name, in Java while others use the hardware.
            With fpga, they follow the service again.""";
    private static final String FAULT = """
            juggle:fault FAULT|clear [REGION] [--after CYCLES]
            Makes a simulated board fail once, at the first chance after CYCLES. FAULT is port-stall, port-deaf,
            crc-error, hung-core, wrong-answers, upset-bit, dma-error or lost-completion.
            clear withdraws those yet to strike.""";

    private interface Command {
        String run(Juggler juggler, CommandWords words) throws JuggleException;
    }

    private final BundleContext context;
    private final Supplier<@Nullable Juggler> extender;

    Commands(BundleContext context, Supplier<@Nullable Juggler> extender) {
        this.context = context;
        this.extender = extender;
    }

    static String[] names() {
        return new String[] {"list", "regions", "juggle", "release", "stats", "route", "fault", "controller", "focus"};
    }

    @Descriptor(LIST)
    public void list(String... arguments) throws JuggleException {
        run(LIST, arguments, (juggler, words) -> {
            words.operands(0, 0);
            return Views.services(juggler.snapshot());
        });
    }

    @Descriptor(REGIONS)
    public void regions(String... arguments) throws JuggleException {
        run(REGIONS, arguments, (juggler, words) -> {
            words.operands(0, 0);
            return Views.regions(juggler.snapshot().board());
        });
    }

    @Descriptor(JUGGLE)
    public void juggle(String... arguments) throws JuggleException {
        run(JUGGLE, arguments, (juggler, words) -> {
            Optional<String> region = words.option("--region");
            Optional<Long> regions = words.numberOption("--regions");
            if (regions.filter(count -> count < 1 || count > Integer.MAX_VALUE).isPresent()) {
                throw words.misuse("--regions takes a number of regions, from 1 on");
            }
            long smallestCall = words.numberOption("--from").orElse(0L);
            boolean verify = words.flag("--verify");
            boolean force = words.flag("--force");
            List<String> names = words.operands(1, Integer.MAX_VALUE);
            JuggleRequest request = JuggleRequest.of(names.get(0))
                    .evicting(names.subList(1, names.size()))
                    .forCallsFrom(smallestCall)
                    .because("asked for in the shell");
            request = region.map(request::into).orElse(request);
            request = regions.isPresent() ? request.inRegions(regions.get().intValue()) : request;
            request = verify ? request.verifying() : request;
            JuggleEvent done = juggler.juggle(force ? request.overridingHold() : request);
            List<String> held = juggler.status(done.serviceKey()).regions();
            return regions.isPresent()
                    ? Views.spread(done, held)
                    : Views.juggled(done, held, juggler.snapshot().board());
        });
    }

    @Descriptor(RELEASE)
    public void release(String... arguments) throws JuggleException {
        run(RELEASE, arguments, (juggler, words) -> {
            ServiceStatus service = juggler.status(words.operands(1, 1).get(0));
            juggler.release(service.key());
            return service.name()
                    + (service.hardwareOnly() ? " is unregistered, as it runs only in hardware\n" : " runs in Java\n");
        });
    }

    @Descriptor(STATS)
    public void stats(String... arguments) throws JuggleException {
        run(STATS, arguments, (juggler, words) -> {
            boolean json = words.flag("--json");
            List<String> names = words.operands(0, 1);
            Snapshot snapshot = juggler.snapshot();
            if (names.isEmpty()) {
                return json ? Text.printableJson(snapshot.toJson()) + "\n" : StatisticsView.ofAll(snapshot);
            }
            ServiceStatus service = juggler.status(names.get(0));
            return json ? Text.printableJson(service.toJson()) + "\n" : StatisticsView.of(service, snapshot.board());
        });
    }

    @Descriptor(CONTROLLER)
    public void controller(String... arguments) throws JuggleException {
        run(CONTROLLER, arguments, (juggler, words) -> {
            List<String> operands = words.operands(0, Integer.MAX_VALUE);
            if (operands.isEmpty()) {
                return Views.controller(juggler.snapshot().controller());
            }
            if (operands.size() % 2 == 0) {
                throw words.misuse("the setting " + operands.get(operands.size() - 1) + " needs a value");
            }
            Map<String, String> settings = new LinkedHashMap<>();
            for (int at = 1; at < operands.size(); at += 2) {
                settings.put(operands.get(at), operands.get(at + 1));
            }
            juggler.useController(operands.get(0), settings);
            return "the controller is " + operands.get(0) + "\n";
        });
    }

    @Descriptor(FOCUS)
    public void focus(String... arguments) throws JuggleException {
        run(FOCUS, arguments, (juggler, words) -> {
            boolean none = words.flag("--none");
            List<String> names = words.operands(0, none ? 0 : 1);
            Focus focus = context.getService(context.getServiceReference(Focus.class));
            if (none) {
                focus.clear();
            } else if (!names.isEmpty()) {
                focus.moveTo(bundle(names.get(0)));
            }
            return Views.focus(juggler.snapshot().controller());
        });
    }

    @Descriptor(ROUTE)
    public void route(String... arguments) throws JuggleException {
        run(ROUTE, arguments, (juggler, words) -> {
            List<String> names = words.operands(3, 3);
            if (!List.of("java", "fpga").contains(names.get(2))) {
                throw words.misuse("the side is java or fpga");
            }
            boolean keep = names.get(2).equals("java");
            juggler.keepInJava(names.get(0), bundle(names.get(1)).getBundleId(), keep);
            return "calls of bundle " + names.get(1) + (keep ? " stay in Java\n" : " follow the service\n");
        });
    }

    @Descriptor(FAULT)
    public void fault(String... arguments) throws JuggleException {
        run(FAULT, arguments, (juggler, words) -> {
            long after = words.numberOption("--after").orElse(0L);
            List<String> names = words.operands(1, 2);
            if (names.get(0).equals("clear")) {
                return juggler.clearFaults() + " faults withdrawn\n";
            }
            juggler.injectFault(names.get(0), names.size() > 1 ? names.get(1) : null, after);
            return names.get(0) + " will strike once\n";
        });
    }

    private Bundle bundle(String idOrName) throws JuggleException {
        return Stream.of(context.getBundles())
                .filter(bundle -> idOrName.equals(bundle.getSymbolicName())
                        || idOrName.equals(Long.toString(bundle.getBundleId())))
                .findFirst()
                .orElseThrow(() -> new JuggleException("there is no bundle '" + idOrName + "'; lb lists them"));
    }

    private void run(String help, String[] arguments, Command command) throws JuggleException {
        CommandWords words =
                new CommandWords(arguments, help.lines().findFirst().orElseThrow());
        if (words.flag("--help") || words.flag("-h")) {
            System.out.println(help);
            return;
        }
        Juggler juggler = extender.get();
        if (juggler == null) {
            throw new JuggleException("the bundle org.juggle.extender is not started");
        }
        System.out.print(command.run(juggler, words));
        System.out.flush();
    }
}
