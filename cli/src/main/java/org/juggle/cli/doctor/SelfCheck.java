package org.juggle.cli.doctor;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.juggle.board.startup.Finding;
import org.juggle.board.startup.Finding.Verdict;
import org.juggle.controller.BoardStatus;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.controller.RegionStatus;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Step;
import org.juggle.shell.text.Text;

/** Juggles every service into every region that it has a bitstream for, which runs its id check and self-test. */
final class SelfCheck {
    private SelfCheck() {}

    static void run(Juggler juggler, Consumer<Finding> report) {
        BoardStatus board = juggler.snapshot().board();
        if (board.problem().isPresent()) {
            report.accept(new Finding(Verdict.FAIL, "board", board.problem().get()));
            return;
        }
        Set<String> tried = new HashSet<>();
        for (ServiceStatus service : juggler.snapshot().services()) {
            String refusal = null;
            for (RegionStatus region : board.regions()) {
                String subject = service.name() + " in " + region.name();
                try {
                    report.accept(new Finding(Verdict.OK, subject, visit(juggler, service, region, board)));
                    tried.addAll(List.of(service.key(), region.name()));
                } catch (JuggleException e) {
                    if (e.isRefusal()) {
                        refusal = e.getMessage();
                    } else {
                        report.accept(new Finding(Verdict.FAIL, subject, e.getMessage() + remedyFor(e.step())));
                        tried.addAll(List.of(service.key(), region.name()));
                    }
                }
            }
            if (!tried.contains(service.key())) {
                report.accept(new Finding(Verdict.NOTE, service.name(), String.valueOf(refusal)));
            }
        }
        board.regions().stream()
                .filter(region -> !tried.contains(region.name()))
                .forEach(region -> report.accept(new Finding(
                        Verdict.FAIL,
                        region.name(),
                        "no co-module could be tried here; build one for this region, or name one in services")));
    }

    private static String visit(Juggler juggler, ServiceStatus service, RegionStatus region, BoardStatus board)
            throws JuggleException {
        JuggleEvent event = juggler.juggle(JuggleRequest.of(service.key())
                .into(region.name())
                .overridingHold()
                .because("self-check"));
        juggler.release(service.key());
        if (event.bitstreamBytes() == 0) {
            return "the fixed core passed its checks";
        }
        return Text.count(event.bitstreamBytes()) + " bytes written in "
                + Text.duration(event.steps().getOrDefault(Step.WRITE, Duration.ZERO)) + " ("
                + board.clock().label() + "), and the core passed its checks";
    }

    private static String remedyFor(Step step) {
        return step.compareTo(Step.WRITE) <= 0
                ? "; check the port, its interrupt and the fabric's clock, as docs/bring-up.md describes"
                : "; check that the partials and the running static design are of one build, and met timing";
    }
}
