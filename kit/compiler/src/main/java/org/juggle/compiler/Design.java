package org.juggle.compiler;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.juggle.compiler.driver.Plan;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.passes.Balancing;
import org.juggle.compiler.passes.Copier;
import org.juggle.compiler.passes.Foresight;
import org.juggle.compiler.passes.Holding;
import org.juggle.compiler.passes.Lanes;
import org.juggle.compiler.passes.Lowering;
import org.juggle.compiler.schedule.Schedule;
import org.juggle.compiler.verilog.KernelModule;

/**
 * One kernel, from its graph to its Verilog.
 *
 * @param forms the kernel after each pass, by the pass's name
 */
public record Design(Kernel kernel, Origin origin, Map<String, Kernel> forms, Schedule schedule, KernelModule module) {
    /** What an open loop is taken to run, where designs are compared. */
    private static final int LIKELY_ROUNDS = 16;

    static Design of(String name, Kernel kernel, Origin origin, int lanes, Lowering.Thrift thrift, int period) {
        Map<String, Kernel> forms = new LinkedHashMap<>();
        BiFunction<String, Kernel, Kernel> note = (pass, form) -> {
            Kernel clean = form.with(Copier.clean(form.graph()), form.lanes());
            forms.put(pass, clean);
            return clean;
        };
        Kernel lowered = note.apply("lowering", Lowering.of(kernel, thrift));
        Kernel widened = note.apply("lanes", Lanes.of(lowered, lanes));
        Kernel balanced = note.apply("balancing", Balancing.of(widened));
        Schedule schedule = Schedule.pipelined(note.apply("holding", Holding.of(balanced)), period)
                .orElseGet(() -> {
                    Schedule plain = Schedule.serial(balanced, period);
                    Schedule ahead = Schedule.serial(note.apply("foresight", Foresight.of(balanced)), period);
                    return ahead.latency() < plain.latency() ? ahead : plain;
                });
        return new Design(kernel, origin, forms, schedule, KernelModule.of(name, schedule, origin));
    }

    public int lanes() {
        return schedule.kernel().lanes();
    }

    double likelyCyclesForAnItem() {
        return (double) schedule.pace(LIKELY_ROUNDS).cycles() / lanes();
    }

    boolean fillsTheBus() {
        return likelyCyclesForAnItem() * Long.BYTES <= kernel.itemBytes();
    }

    /** Whether most of its logic waits most of the time. */
    boolean idles() {
        return !schedule.isPipelined() || (!fillsTheBus() && likelyCyclesForAnItem() > 2);
    }

    Plan.Circuit circuit() {
        return new Plan.Circuit(kernel, lanes(), schedule.latency() + schedule.beats());
    }

    /** What it takes for an item, and what limits that. */
    public String describe() {
        Schedule.Pace pace = schedule.pace(1);
        Node open = kernel.loops().stream()
                .filter(loop -> loop.loop().trips() == 0)
                .findFirst()
                .orElse(null);
        BigDecimal cycles = BigDecimal.valueOf(pace.cycles()).divide(BigDecimal.valueOf(lanes()));
        int bytes = Math.max(
                kernel.item().stream().mapToInt(field -> field.bytes).sum(),
                kernel.result().stream().mapToInt(field -> field.bytes).sum());
        String speed = (open == null ? "" : "at least ") + cycles.toPlainString()
                + (pace.cycles() == lanes() ? " cycle" : " cycles") + " for an item of " + bytes
                + (bytes == 1 ? " byte" : " bytes") + (lanes() == 1 ? "" : ", in " + lanes() + " lanes");
        Node limit = pace.limit();
        if (open != null) {
            return speed + "; the data decides how often the loop at " + open.origin + " goes round";
        } else if (fillsTheBus()) {
            return speed + "; the bus limits it";
        } else if (limit == null) {
            return speed + "; more lanes would not fit or would not pay, and " + module.largestLine()
                    + " takes the most room";
        }
        return speed
                + (limit.op == Op.LOOP
                        ? "; the rounds of the loop at " + limit.origin + " take turns on the same logic"
                        : "; each item waits for what " + limit.origin + " computed for the one before");
    }
}
