package org.juggle.system.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleException;
import org.juggle.controller.JuggleRequest;
import org.juggle.controller.Side;
import org.juggle.framework.Home;
import org.juggle.framework.socket.SocketServer;
import org.juggle.system.support.Manual;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.osgi.framework.Bundle;

/** Real clients of {@code juggle.so}, and clients that break its protocol. */
class OpensslProviderTest {
    private static final Path MODULES = new Home(Path.of(System.getProperty(Home.PROPERTY))).opensslModules();
    private static final String PROVIDER = " -provider-path '" + MODULES + "' -provider juggle ";
    private static final String KEY =
            " -K 000102030405060708090a0b0c0d0e0f1011121314151617 -iv fffffffffffffffffffffffffffffff0 ";

    @TempDir
    Path folder;

    private Path socket;
    private Rig rig;
    private SocketServer server;
    private final AtomicBoolean over = new AtomicBoolean();

    @BeforeEach
    void start() throws Exception {
        socket = folder.resolve("s");
        server = SocketServer.bind(socket, null);
        rig = new Rig(launcher -> launcher);
        server.serve(rig.framework);
        byte[] data = new byte[150_001];
        new Random(1).nextBytes(data);
        Files.write(folder.resolve("data"), data);
    }

    @AfterEach
    void stop() {
        over.set(true);
        server.close();
        rig.close();
    }

    private Run shell(String lines) throws Exception {
        return Run.shell(folder, "export JUGGLE_SOCKET='" + socket + "'\n" + lines)
                .succeeded();
    }

    private long bytes(String service, String consumer, Side side) throws JuggleException {
        return rig.status(service).calls().stream()
                .filter(row -> row.consumer().equals(consumer)
                        && row.side() == side
                        && row.method().equals("transform"))
                .mapToLong(CallStatistics::bytes)
                .sum();
    }

    private void juggleBoth() throws JuggleException {
        rig.juggler().juggle("aes-modes");
        rig.juggler().juggle("tdes-modes");
    }

    /** Moves both services back and forth, and lets faults strike their calls, until the test is over. */
    private Future<?> disturb() throws JuggleException {
        juggleBoth();
        return rig.inBackground(() -> {
            for (int round = 0; !over.get(); round++) {
                String service = round % 2 == 0 ? "aes-modes" : "tdes-modes";
                Thread.sleep(40);
                if (round % 3 == 0) {
                    rig.juggler()
                            .injectFault(
                                    "dma-error", rig.status(service).region().orElse(null), 0);
                    Thread.sleep(40);
                    rig.juggler().clearFaults();
                }
                rig.juggler().release(service);
                rig.juggler().juggle(JuggleRequest.of(service).overridingHold());
            }
            return null;
        });
    }

    @Test
    void encWritesAndReadsOpensslsBytesInHardware() throws Exception {
        juggleBoth();
        shell("for cipher in aes-192-ecb aes-192-cbc aes-192-ctr des-ede3 des-ede3-cbc; do\n"
                + "openssl enc -$cipher" + KEY + "-in data -out expected\n"
                + "openssl enc -$cipher" + KEY + PROVIDER + "-in data | cmp - expected\n"
                + "openssl enc -d -$cipher" + KEY + PROVIDER + "-in expected | cmp - data\n"
                + "done\n"
                + "openssl dgst -sha256" + PROVIDER + "data");

        Rig.eventually(() -> rig.status("aes-modes").sessions() == 0);
        assertThat(rig.status("aes-modes").total(Side.FPGA, CallStatistics::bytes))
                .isGreaterThan(6 * 140_000);
        assertThat(rig.status("tdes-modes").total(Side.FPGA, CallStatistics::bytes))
                .isGreaterThan(4 * 140_000);
        assertThat(bytes("aes-modes", "process.openssl", Side.FPGA)).isPositive();
    }

    @Test
    void callsStayInTheProgramWhereTheyWouldRunInJavaAndAreCounted() throws Exception {
        String encrypt = "openssl enc -aes-192-ctr" + KEY + PROVIDER + "-in data -out /dev/null";
        shell(encrypt);
        Rig.eventually(() -> bytes("aes-modes", "process.openssl", Side.JAVA) == 150_001 / 4096 * 4096);
        Bundle consumer = rig.bundle("process.openssl");
        Rig.eventually(() -> consumer.getState() == Bundle.RESOLVED);

        rig.juggler().juggle("aes-modes");
        rig.juggler().keepInJava("aes-modes", consumer.getBundleId(), true);
        shell(encrypt);

        assertThat(rig.status("aes-modes").calls())
                .as("a call that reached the service would have had an init")
                .extracting(CallStatistics::method, CallStatistics::side)
                .hasSize(1);
    }

    @Test
    void theControllerLearnsFromSpeedThatTripleDesGains() throws Exception {
        rig.juggler().useController("adaptive", Map.of());

        Rig.eventually(() -> {
            shell("openssl speed -seconds 1 -elapsed -bytes 65536" + PROVIDER + "-evp des-ede3");
            return bytes("tdes-modes", "process.openssl", Side.FPGA) > 0;
        });
        assertThat(rig.status("tdes-modes").trials()).isPositive();
    }

    @Test
    void theFocusCanBeOnOneOfSeveralProcessesOfOneName() throws Exception {
        rig.juggler().useController("foreground", Map.of());
        try (RandomEvpCalls first = new RandomEvpCalls(socket, "web server");
                RandomEvpCalls second = new RandomEvpCalls(socket, "web server")) {
            first.agree();
            second.agree();
            rig.framework.focus().moveTo(rig.bundle("process.web_server.2"));

            Rig.eventually(() -> {
                first.begin();
                second.agree();
                first.awaitAgreement();
                return bytes("aes-modes", "process.web_server", Side.FPGA) > 0
                        && bytes("aes-modes", "process.web_server.2", Side.FPGA) > 0;
            });
        }
        Rig.eventually(() -> rig.juggler().snapshot().controller().focus().isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"address, 1, true", "thread, 3, false"})
    void randomCallsEqualTheDefaultProvidersUnderJugglesAndFaults(String sanitizer, int threads, boolean forks)
            throws Exception {
        Future<?> disturbance = disturb();
        List<String> consumers = new ArrayList<>();

        // Every run must agree. A quick one may meet no fault, or no hardware, so there may be several.
        Rig.eventually(() -> {
            String name = "run" + consumers.size();
            consumers.add("process." + name);
            ProcessBuilder command = RandomEvpCalls.command(sanitizer, socket, 18, 120 / threads, threads, forks);
            command.environment().put("JUGGLE_CONSUMER", name);
            Run.of(command, new byte[0]).succeeded();
            return rig.status("aes-modes").faults() + rig.status("tdes-modes").faults() > 0
                    && usedHardware(consumers, "")
                    && (!forks || usedHardware(consumers, ".2"));
        });

        over.set(true);
        disturbance.get();
        assertThat(usedHardware(consumers, ".2")).as("a child's calls").isEqualTo(forks);
    }

    private boolean usedHardware(List<String> consumers, String suffix) throws Exception {
        long inHardware = 0;
        for (String consumer : consumers) {
            inHardware += bytes("aes-modes", consumer + suffix, Side.FPGA);
        }
        return inHardware > 0;
    }

    @Tag("long")
    @Test
    void manyMoreRandomCallsEqualTheDefaultProviders() throws Exception {
        juggleBoth();
        Run.of(RandomEvpCalls.command("address", socket, 100, 1000, 2, false), new byte[0])
                .succeeded();
        assertThat(bytes("tdes-modes", "process.random_calls", Side.FPGA)).isPositive();
    }

    @Test
    void aTlsExchangeInACbcSuiteGoesThroughHardwareByTheConfigurationAlone() throws Exception {
        Files.writeString(
                folder.resolve("openssl.cnf"),
                Manual.block("openssl.md", "ini")
                        .replaceAll("module = .*", "module = " + MODULES.resolve("juggle.so"))
                        .replaceAll("socket = .*", "socket = " + socket));
        shell("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -out server.pem"
                + " -keyout server.pem");
        ProcessBuilder command = new ProcessBuilder("openssl s_server -accept 127.0.0.1:0 -WWW -tls1_2".split(" "))
                .directory(folder.toFile());
        command.environment().putAll(Map.of("OPENSSL_CONF", "openssl.cnf", "JUGGLE_CONSUMER", "server"));
        Process tls = command.start();
        try {
            String address = tls.inputReader()
                    .lines()
                    .filter(line -> line.startsWith("ACCEPT "))
                    .findFirst()
                    .orElseThrow()
                    .substring(7);
            Future<?> disturbance = disturb();
            Rig.eventually(() -> {
                shell("echo 'GET /data HTTP/1.0' | JUGGLE_SOCKET= JUGGLE_CONSUMER=client OPENSSL_CONF=openssl.cnf"
                        + " openssl s_client -quiet -cipher ECDHE-ECDSA-AES256-SHA384 -connect " + address
                        + " | tail -c 150001 | cmp - data");
                return bytes("aes-modes", "process.server", Side.FPGA) > 0
                        && bytes("aes-modes", "process.client", Side.FPGA) > 0
                        && rig.status("aes-modes").faults() > 0;
            });
            over.set(true);
            disturbance.get();
        } finally {
            tls.destroyForcibly();
        }
    }

    @Test
    void aWrongSettingIsNamed() throws Exception {
        Files.writeString(
                folder.resolve("openssl.cnf"),
                Manual.block("openssl.md", "ini")
                        .replaceAll("module = .*", "module = " + MODULES.resolve("juggle.so") + "\ndeadline_ms = 2 s"));

        assertThat(shell("OPENSSL_CONF=openssl.cnf openssl list -providers || true")
                        .err())
                .contains("deadline_ms is '2 s', and must be a number from 1");
    }

    @Test
    void clientsThatStallKeepNobodyOut() throws Exception {
        rig.juggler().juggle("aes-modes");
        List<SocketChannel> stalled = new ArrayList<>();
        try {
            for (int client = 0; client < 100; client++) {
                stalled.add(SocketChannel.open(UnixDomainSocketAddress.of(socket)));
                stalled.get(client).write(UTF_8.encode("juggle-cipher 1\nhalf a name"));
            }
            Rig.eventually(() -> {
                shell("openssl enc -aes-192-ctr" + KEY + PROVIDER + "-in data -out /dev/null");
                return bytes("aes-modes", "process.openssl", Side.FPGA) > 0;
            });
        } finally {
            for (SocketChannel client : stalled) {
                client.close();
            }
        }
    }

    private static ByteBuffer request(int kind, long bytes) {
        return ByteBuffer.allocate(80)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(kind)
                .put(new byte[] {0, 0, 0, 16})
                .putLong(bytes)
                .clear();
    }

    @ParameterizedTest
    @CsvSource({"1048592, 1052672", "-16, 1052672", "4097, 1052672", "8192, 8192"})
    void aClientWithAWrongLengthOrShortenedMemoryIsDroppedAndLeavesNothing(long bytes, long fileBytes)
            throws Exception {
        rig.juggler().juggle("aes-modes");
        try (SocketChannel client = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
            client.write(ByteBuffer.allocate(16 + 32)
                    .put("juggle-cipher 1\n../x;y=\n".getBytes(UTF_8))
                    .clear());
            BufferedReader answers = new BufferedReader(Channels.newReader(client, UTF_8));
            Path shared = Path.of(answers.readLine().substring("ok ".length()));
            try (FileChannel memory = FileChannel.open(shared, StandardOpenOption.WRITE)) {
                client.write(new ByteBuffer[] {request(1, 0), request(2, 8192)});
                assertThat(answers.read()).isOne();
                assertThat(shared.getParent()).doesNotExist();

                memory.truncate(fileBytes);
                client.write(request(2, bytes));
                assertThat(answers.read()).isEqualTo(-1);
            }
        }
        Rig.eventually(() -> rig.status("aes-modes").sessions() == 0);
        assertThat(bytes("aes-modes", "process.___x_y__", Side.FPGA)).isEqualTo(8192);
        assertThat(rig.status("aes-modes").side()).isEqualTo(Side.FPGA);
    }
}
