package org.juggle.framework.steering;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.FigureKind;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.Snapshot;

/**
 * Where a run's calls went: what {@code --report} writes.
 *
 * @param juggles moves in either direction
 * @param callCycles fabric cycles spent in calls, without reconfiguration
 * @param services the calls of each service that had any
 */
public record RunReport(
        long bytes,
        long javaCalls,
        long fpgaCalls,
        long juggles,
        long callCycles,
        long faults,
        String board,
        boolean simulated,
        Map<String, Calls> services) {
    /** One service's calls on each side, and the bytes of those in hardware. */
    public record Calls(long javaCalls, long fpgaCalls, long fpgaBytes) {}

    /** The board of a run that had none. */
    public static final String NO_BOARD = "none";

    /** With the bytes that the calls had. */
    public static RunReport of(Snapshot snapshot) {
        return of(
                sum(
                        snapshot,
                        service -> service.total(Side.JAVA, CallStatistics::bytes)
                                + service.total(Side.FPGA, CallStatistics::bytes)),
                snapshot);
    }

    /** With the bytes that the input had. */
    public static RunReport of(long bytes, Snapshot snapshot) {
        Map<String, Calls> services = new TreeMap<>();
        for (ServiceStatus service : snapshot.services()) {
            if (!service.calls().isEmpty()) {
                services.put(
                        service.name(),
                        new Calls(
                                service.total(Side.JAVA, CallStatistics::count),
                                service.total(Side.FPGA, CallStatistics::count),
                                service.total(Side.FPGA, CallStatistics::bytes)));
            }
        }
        return new RunReport(
                bytes,
                services.values().stream().mapToLong(Calls::javaCalls).sum(),
                services.values().stream().mapToLong(Calls::fpgaCalls).sum(),
                sum(snapshot, service -> service.juggles() + service.releases()),
                sum(snapshot, service -> service.total(Side.FPGA, CallStatistics::cycles)),
                sum(snapshot, ServiceStatus::faults),
                snapshot.board().name(),
                snapshot.board().clock() == FigureKind.MODELLED,
                services);
    }

    /** Of a run that had no framework, or ended before that had started. */
    public static RunReport ofNothing(String board) {
        return new RunReport(0, 0, 0, 0, 0, 0, board, board.startsWith("virtual"), Map.of());
    }

    /** With calls that ran in the JDK in place of a service. */
    public RunReport plusJavaCalls(String service, long calls, long callBytes) {
        if (calls == 0) {
            return this;
        }
        Map<String, Calls> all = new TreeMap<>(services);
        Calls before = all.getOrDefault(service, new Calls(0, 0, 0));
        all.put(service, new Calls(before.javaCalls + calls, before.fpgaCalls, before.fpgaBytes));
        return new RunReport(
                bytes + callBytes, javaCalls + calls, fpgaCalls, juggles, callCycles, faults, board, simulated, all);
    }

    private static long sum(Snapshot snapshot, ToLongFunction<ServiceStatus> figure) {
        return snapshot.services().stream().mapToLong(figure).sum();
    }

    public String toJson() {
        Gson gson = new GsonBuilder().setPrettyPrinting().create();
        JsonObject json = gson.toJsonTree(this).getAsJsonObject();
        if (board.equals(NO_BOARD)) {
            json.addProperty("note", "No board was named, so nothing was simulated and every call ran in Java.");
        }
        return gson.toJson(json) + "\n";
    }
}
