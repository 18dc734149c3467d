package org.juggle.system.crypto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.Side;
import org.juggle.framework.Home;
import org.juggle.framework.socket.SocketServer;
import org.juggle.system.support.Manual;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What must not reach Juggle when every program has the provider, and who must not be harmed by it. */
class OpensslSecretsTest {
    private static final Path MODULES = new Home(Path.of(System.getProperty(Home.PROPERTY))).opensslModules();
    private static final String COMPILE = "gcc -Wall -Wextra -Werror '"
            + Path.of("src/test/c/openssl_programs.c").toAbsolutePath() + "' -lcrypto ";

    @TempDir
    static Path folder;

    private static Rig rig;
    private static SocketServer server;

    @BeforeAll
    static void start() throws Exception {
        server = SocketServer.bind(folder.resolve("s"), null);
        rig = new Rig(launcher -> launcher);
        server.serve(rig.framework);
        rig.juggler().juggle("aes-modes");
        rig.juggler().juggle("tdes-modes");
        Files.writeString(
                folder.resolve("openssl.cnf"),
                Manual.block("openssl.md", "ini")
                        .replaceAll("module = .*", "module = " + MODULES.resolve("juggle.so"))
                        .replaceAll("socket = .*", "socket = s\nsmallest_call = 1024"));
        Run.shell(folder, COMPILE + "-o programs").succeeded();
    }

    @AfterAll
    static void stop() {
        server.close();
        rig.close();
    }

    /** Runs lines that must succeed. */
    private static long hardwareCallsOf(String lines) throws Exception {
        long before = hardwareCalls();
        Run.shell(folder, "export OPENSSL_CONF=openssl.cnf\n" + lines).succeeded();
        return hardwareCalls() - before;
    }

    private static long hardwareCalls() throws Exception {
        return Stream.of(rig.status("aes-modes"), rig.status("tdes-modes"))
                .flatMap(service -> service.calls().stream())
                .filter(row -> row.side() == Side.FPGA && row.method().equals("transform"))
                .mapToLong(CallStatistics::count)
                .sum();
    }

    private static void assertOwnUsesStay(String programs, String openssl) throws Exception {
        assertThat(hardwareCallsOf(programs + " stream")).isPositive();
        assertThat(hardwareCallsOf(programs + " own-uses")).isZero();
        assertThat(hardwareCallsOf("""
                OPENSSL_CONF=/dev/null JUGGLE_SOCKET=s openssl rand -provider-path 'MODULES' -provider juggle 200000
                openssl genrsa -aes128 -passout pass:secret -out key.pem 2048
                openssl rsa -in key.pem -passin pass:secret -traditional -des3 -passout pass:secret -out old.pem
                openssl pkcs12 -export -nocerts -inkey old.pem -passin pass:secret -passout pass:secret -out key.p12
                openssl pkcs12 -in key.p12 -passin pass:secret -noenc
                """.replace("openssl ", openssl + " ").replace("MODULES", MODULES.toString())))
                .isZero();
    }

    @Test
    void theGeneratorMacsPrivateKeysAndTicketsStayInTheProgram() throws Exception {
        assertOwnUsesStay("./programs", "openssl");
    }

    @Test
    void aProgramSurvivesItsSandboxWheneverItEntersIt() throws Exception {
        for (String how : List.of("strictly", "without-sockets")) {
            assertThat(hardwareCallsOf("./programs confined " + how + " at-once"))
                    .isZero();
            assertThat(hardwareCallsOf("./programs confined " + how + " once-connected"))
                    .isOne();
            assertThat(hardwareCallsOf("./programs confined " + how + " in-a-child"))
                    .isOne();
        }
        assertThat(hardwareCallsOf("./programs without-sockets ./programs stream"))
                .isZero();
    }

    @Test
    void trustCoversOnlyTheFiltersThatAProgramWasStartedUnder() throws Exception {
        String trusted = "JUGGLE_TRUST_SECCOMP=1 ./programs without-mount ./programs ";
        assertThat(hardwareCallsOf(trusted + "stream")).isPositive();
        assertThat(hardwareCallsOf(trusted + "confined without-sockets at-once"))
                .isZero();
    }

    @Tag("long")
    @Test
    void aNewerOpensslKeepsItsKeyObjectsAndItsSecrets() throws Exception {
        assumeTrue(
                Run.shell(folder, "command -v micromamba").exit() == 0,
                "micromamba is not installed, so OpenSSL 3.5 cannot be fetched");
        Run.shell(
                        folder,
                        "micromamba create -y -q -p \"$PWD/new\" -c conda-forge 'openssl>=3.5,<4'\n" + COMPILE
                                + "-Inew/include -Lnew/lib -Wl,-rpath,\"$PWD/new/lib\" -o new-programs")
                .succeeded();

        assertThat(hardwareCallsOf("./new-programs key-objects")).isPositive();
        assertOwnUsesStay("./new-programs", "new/bin/openssl");
    }
}
