package org.juggle.system.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Latency;
import org.juggle.controller.RegionStatus;
import org.juggle.controller.Savings;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Side;
import org.juggle.controller.Snapshot;
import org.juggle.controller.Step;
import org.juggle.fixtures.api.BiasedAdder;
import org.juggle.fixtures.api.Probe;
import org.juggle.services.crypto.EncryptionService;
import org.juggle.services.math.AddService;
import org.juggle.system.support.OnFelix;
import org.juggle.system.support.Pauses;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.Test;

class StatisticsTest extends OnFelix {
    private static final long MILLI = 1_000_000;

    private static CallStatistics row(ServiceStatus service, String consumer, String method, Side side) {
        return service.calls().stream()
                .filter(row -> row.consumer().equals(consumer) && row.method().equals(method) && row.side() == side)
                .findFirst()
                .orElseThrow();
    }

    @Test
    void callsBytesFaultsAndFallbacksAreKeptByConsumerMethodAndSide() throws Exception {
        EncryptionService mail = rig.service(EncryptionService.class, "des", rig.install(new TestBundle("mail")));
        EncryptionService backup = rig.service(EncryptionService.class, "des", rig.install(new TestBundle("backup")));
        mail.loadKey(new byte[8]);
        backup.loadKey(new byte[8]);
        ByteBuffer data = ByteBuffer.allocate(4096);
        mail.decrypt(data, 800);
        mail.decrypt(data, 16);
        juggler.juggle("des");
        mail.decrypt(data, 4096);
        backup.encrypt(data, 2048);
        juggler.injectFault("dma-error", null, 0);
        backup.encrypt(data, 1024);

        assertThat(rig.status("des").calls())
                .extracting(
                        CallStatistics::consumer,
                        CallStatistics::method,
                        CallStatistics::side,
                        CallStatistics::count,
                        CallStatistics::bytes,
                        CallStatistics::faults,
                        CallStatistics::fallbacks)
                .containsExactlyInAnyOrder(
                        tuple("mail", "decrypt", Side.JAVA, 2L, 816L, 0L, 0L),
                        tuple("mail", "decrypt", Side.FPGA, 1L, 4096L, 0L, 0L),
                        tuple("backup", "encrypt", Side.FPGA, 1L, 2048L, 1L, 0L),
                        tuple("backup", "encrypt", Side.JAVA, 1L, 1024L, 0L, 1L));

        rig.bundle("mail").uninstall();
        assertThat(row(rig.status("des"), "(uninstalled)", "decrypt", Side.JAVA).bytes())
                .isEqualTo(816);
        assertThat(rig.status("des").sides().get(Side.FPGA).bytes()).isEqualTo(6144);
    }

    @Test
    void savingsAreNetOfReconfigurationAndEnergyFollowsThePowerFigures() throws Exception {
        rig.install(TestBundle.adder("slow", "add_r0.bit"));
        BiasedAdder adder = rig.service(BiasedAdder.class, "slow");
        Probe.inJava = () -> Pauses.atLeast(Duration.ofMillis(2));
        IntStream.range(0, 10).forEach(call -> adder.add(1, 2));
        JuggleEvent juggle = juggler.juggle("slow");
        assertThat(rig.status("slow").savings().timeSaved())
                .isEqualTo(juggle.duration().negated());

        IntStream.range(0, 50).forEach(call -> adder.add(1, 2));
        ServiceStatus status = rig.status("slow");
        Latency inJava = status.sides().get(Side.JAVA).latency();
        assertThat(List.of(2 * MILLI, inJava.p50Nanos(), inJava.p90Nanos(), inJava.p99Nanos(), inJava.maxNanos()))
                .isSorted();
        double wouldTake = 50 * status.sizeClasses().get(0).recentNanos();
        long took = status.total(Side.FPGA, CallStatistics::nanos);
        long spent = took + juggle.duration().toNanos();
        Savings savings = status.savings();
        assertThat((double) savings.timeSaved().toNanos()).isCloseTo(wouldTake - spent, within(2.0));
        assertThat(savings.speedup().orElseThrow())
                .isCloseTo(wouldTake / 50 / status.sizeClasses().get(1).recentNanos(), withinPercentage(0.001));
        assertThat(savings.joulesSaved().orElseThrow()).isCloseTo((9.1 * wouldTake - 8.9 * spent) / 1e9, within(1e-6));
    }

    @Test
    void aRegionKeepsItsOccupancyAndEachJuggleItsStepsAndReason() throws Exception {
        juggler.juggle(JuggleRequest.of("add").into("r1").because("to see"));
        juggler.release("add");
        Snapshot snapshot = juggler.snapshot();
        Duration occupied = snapshot.board().regions().get(1).occupied();
        assertThat(occupied).isPositive().isLessThan(snapshot.board().uptime());
        assertThat(juggler.snapshot().board().regions().get(1).occupied()).isEqualTo(occupied);
        assertThat(snapshot.board().regions())
                .filteredOn(region -> region.juggles() > 0)
                .extracting(RegionStatus::name)
                .containsExactly("r1");
        assertThat(snapshot.history())
                .filteredOn(event -> event.detail().equals("to see"))
                .singleElement()
                .satisfies(event -> assertThat(event.steps().keySet()).containsExactly(Step.values()));
    }

    @Test
    void aSnapshotNeverChangesAndTheHistoryIsBounded() throws Exception {
        AddService adder = rig.service(AddService.class, "add");
        adder.add(1, 2);
        ServiceStatus before = rig.status("add");
        String json = before.toJson();
        adder.add(1, 2);
        for (int refusal = 0; refusal < 300; refusal++) {
            assertThatThrownBy(() -> juggler.juggle("add", "add")).isInstanceOf(JuggleException.class);
        }
        for (int juggle = 0; juggle < 130; juggle++) {
            juggler.juggle("add");
            juggler.release("add");
        }
        assertThat(before.toJson())
                .isEqualTo(json)
                .isNotEqualTo(rig.status("add").toJson());
        assertThatThrownBy(before.calls()::clear).isInstanceOf(UnsupportedOperationException.class);
        assertThatThrownBy(before.sides()::clear).isInstanceOf(UnsupportedOperationException.class);
        assertThat(juggler.snapshot().history()).hasSize(256 + 16);
    }
}
