package org.juggle.cli;

import com.google.gson.GsonBuilder;
import org.juggle.controller.BoardStatus;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.FigureKind;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;

/**
 * What {@code --report} writes.
 *
 * @param juggles moves in either direction
 * @param callCycles fabric cycles spent in calls, without reconfiguration
 */
record Report(
        long bytes,
        long javaCalls,
        long fpgaCalls,
        long juggles,
        long callCycles,
        long faults,
        String board,
        boolean simulated) {
    static Report of(long bytes, ServiceStatus service, BoardStatus board) {
        return new Report(
                bytes,
                service.total(Side.JAVA, CallStatistics::count),
                service.total(Side.FPGA, CallStatistics::count),
                service.juggles() + service.releases(),
                service.total(Side.FPGA, CallStatistics::cycles),
                service.faults(),
                board.name(),
                board.clock() == FigureKind.MODELLED);
    }

    String toJson() {
        return new GsonBuilder().setPrettyPrinting().create().toJson(this) + "\n";
    }
}
