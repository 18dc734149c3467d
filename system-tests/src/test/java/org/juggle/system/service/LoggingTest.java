package org.juggle.system.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.juggle.controller.Controller;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Juggler;
import org.juggle.programs.HashOnRequest;
import org.juggle.services.math.AddService;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.juggle.system.support.Service;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoggingTest {
    private static final String TIME = "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}Z ";

    @TempDir
    Path folder;

    @Test
    void whatAPersonOrAControllerAsksIsLoggedOnceAndRecorded() throws Exception {
        Path file = folder.resolve("run.jfr");
        try (Recording recording = new Recording();
                Rig rig = new Rig(launcher -> launcher)) {
            recording.start();
            Juggler juggler = rig.juggler();
            juggler.juggle(JuggleRequest.of("add").because("two\nlines"));
            juggler.juggle("mul", "add");
            assertThatThrownBy(() -> juggler.juggle("none"));
            assertThatThrownBy(() -> juggler.release("none"));
            assertThatThrownBy(() -> juggler.useController("none", Map.of()));
            juggler.injectFault("crc-error", null, 0);
            assertThatThrownBy(() -> juggler.juggle("add"));
            juggler.juggle("add");
            juggler.injectFault("hung-core", null, 0);
            rig.service(AddService.class, "add").add(1, 2);
            juggler.useController("foreground", Map.of("settleMillis", "7"));
            Controller meddler = controls -> {
                assertThatThrownBy(() -> controls.release("mul", ""));
                controls.juggle(JuggleRequest.of("des").because("it is its turn"));
            };
            rig.context.registerService(Controller.class, meddler, new Hashtable<>(Map.of(Controller.NAME, "meddler")));
            juggler.useController("meddler", Map.of());
            Rig.eventually(() ->
                    rig.events.size() >= 12 && !juggler.snapshot().controller().busy());
            recording.dump(file);

            assertThat(rig.events.subList(0, 12))
                    .zipSatisfy(
                            List.of(
                                    "add was juggled into r0: two?lines",
                                    "add was released from r0: evicted for mul",
                                    "mul was juggled into r0",
                                    "juggling none was refused: there is no service",
                                    "releasing none was refused: there is no service",
                                    "the change of controller was refused: there is no controller",
                                    "juggling add failed at the write step",
                                    "add was juggled into r1",
                                    "the controller is foreground, settleMillis 7.0",
                                    "the controller is meddler",
                                    "releasing mul was refused: mul is pinned",
                                    "des was juggled into r1: it is its turn"),
                            (line, start) -> assertThat(line).startsWith(start));
            assertThat(rig.log).singleElement().asString().startsWith("add left r1 after a hardware fault");
        }
        List<RecordedEvent> recorded = RecordingFile.readAllEvents(file);
        assertThat(recorded)
                .extracting(event -> event.getEventType().getName() + " " + event.getString("service") + " "
                        + event.getString("region")
                        + (event.hasField("succeeded") ? " " + event.getBoolean("succeeded") : ""))
                .contains(
                        "org.juggle.Juggle mul r0 true",
                        "org.juggle.Juggle add r1 false",
                        "org.juggle.Release add r0",
                        "org.juggle.Fault add r1");
        assertThat(recorded)
                .filteredOn(event -> event.hasField("boardTime"))
                .allMatch(event -> event.getDuration("boardTime").toNanos() > 0);
    }

    @Test
    void aServiceLogsWithTimeAndLevelToItsEndAlsoOnAJreWithoutARecorder() throws Exception {
        ProcessBuilder command =
                Run.command(folder, "run", "--headless", "-c", "juggle add; juggle:fault crc-error; juggle mul");
        Run.addJvmOptions(command, "--limit-modules java.se,jdk.unsupported");
        try (Service service = new Service(command)) {
            service.awaitLog("until signalled");
            service.stop();

            assertThat(service.log())
                    .containsPattern(TIME + "INFO juggle: add was juggled into r0: asked for in the shell\n")
                    .containsPattern(TIME + "WARNING juggle: juggling mul failed")
                    .containsPattern(TIME + "INFO juggle: add was released from r0");
        }
    }

    @Test
    void theLevelIsAnOptionAndTheJdksConfigurationIsHonoured() throws Exception {
        String script = "juggle add; juggle:fault crc-error; juggle mul; scr:list";
        assertThat(Run.juggle(folder, "run", "--log-level", "warning", "-c", script)
                        .err())
                .containsPattern("^" + TIME + "WARNING juggle: juggling mul failed")
                .hasLineCount(2);

        Files.writeString(folder.resolve("log.properties"), """
                handlers = java.util.logging.FileHandler
                java.util.logging.FileHandler.pattern = mine.xml
                """);
        Run configured = Run.shell(
                folder,
                "JUGGLE_OPTS=\"$JUGGLE_OPTS -Djava.util.logging.config.file=log.properties\" "
                        + "juggle run -c 'juggle add'");
        assertThat(configured.succeeded().err()).isEmpty();
        assertThat(folder.resolve("mine.xml"))
                .content()
                .contains("<logger>org.juggle.events", "add was juggled into r0");

        String classes = Path.of("target/test-classes").toAbsolutePath().toString();
        ProcessBuilder program = Run.command(
                folder, "java", "--on", "fpga", "--log-level", "info", "-cp", classes, HashOnRequest.class.getName());
        assertThat(Run.of(program, new byte[1]).succeeded().err())
                .containsPattern(TIME + "INFO juggle: sha256 was juggled into");
    }
}
