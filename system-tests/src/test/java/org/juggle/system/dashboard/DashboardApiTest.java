package org.juggle.system.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.juggle.system.support.Rig.eventually;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.juggle.framework.Dashboard;
import org.juggle.framework.FrameworkKind;
import org.juggle.services.math.AddService;
import org.juggle.services.math.MulService;
import org.juggle.system.support.Rig;
import org.juggle.system.support.Run;
import org.juggle.system.support.TestBundle;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.osgi.framework.Bundle;

class DashboardApiTest {
    private static final String TOKEN = "0123456789abcdef-for-tests";

    private record Answer(int status, String head, String body) {
        JsonObject json() {
            return JsonParser.parseString(body).getAsJsonObject();
        }

        void refused(int expected, String reason) {
            assertThat(json().get("error").getAsString()).contains(reason);
            assertThat(status).isEqualTo(expected);
        }
    }

    @TempDir
    Path folder;

    private Rig rig;
    private URI page;

    private void start(FrameworkKind kind, Path tokenFile, String path) throws Exception {
        Dashboard dashboard = new Dashboard(new InetSocketAddress("127.0.0.1", 0), tokenFile, List.of("board.test"));
        rig = new Rig(
                launcher -> launcher.framework(kind).withDashboard(dashboard).property("juggle.dashboard.path", path));
        page = rig.framework.dashboard().orElseThrow();
    }

    private void start() throws Exception {
        start(FrameworkKind.FELIX, null, "");
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    /** By hand, as the JDK's client will not send a Host of one's choosing. */
    private Answer send(String request, String body, String... headers) throws IOException {
        String given = Stream.of(headers).map(header -> header + "\r\n").reduce("", String::concat);
        try (Socket socket = new Socket(page.getHost(), page.getPort())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\nConnection: close\r\n"
                                    + (given.contains("Host:") ? "" : "Host: " + page.getAuthority() + "\r\n") + given
                                    + "Content-Length: " + body.length() + "\r\n\r\n" + body)
                            .getBytes(UTF_8));
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        }
    }

    private Answer post(String action, String json) throws IOException {
        return signedIn("POST /api/" + action, json.replace('\'', '"'));
    }

    private Answer signedIn(String request, String body, String... headers) throws IOException {
        String token = "Authorization: Bearer " + page.getFragment().replace("token=", "");
        return send(
                request,
                body,
                Stream.concat(Stream.of(token), Stream.of(headers)).toArray(String[]::new));
    }

    @Test
    void evenLoopbackNeedsTheTokenInItsOwnCaseWhateverCameBefore() throws Exception {
        start();
        send("POST /api/juggle", "{\"service\": \"add\"}").refused(401, "a token is needed");
        send("GET /metrics", "").refused(401, "a token is needed");
        assertThat(rig.floor()).isEmpty();

        // It uses one connection for as long as it may.
        HttpClient client =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        String token = page.getFragment().replace("token=", "");
        for (int round = 0; round < 6; round++) {
            boolean isRight = round % 3 != 2;
            HttpRequest request = HttpRequest.newBuilder(page.resolve("api/status"))
                    .header("Authorization", "Bearer " + (isRight ? token : token.toUpperCase(Locale.ROOT)))
                    .build();
            assertThat(client.send(request, BodyHandlers.discarding()).statusCode())
                    .isEqualTo(isRight ? 200 : 401);
        }
    }

    @Test
    void actionsWorkAndARefusalGivesItsReason() throws Exception {
        start();
        assertThat(post("juggle", "{'service': 'add', 'region': 'r1'}").json().has("services"))
                .isTrue();
        post("juggle", "{'service': 'mul', 'region': 'r1'}").refused(409, "add");
        post("juggle", "{'service': 'mul', 'region': 'r1', 'evict': ['add']}");
        assertThat(rig.floor()).containsOnly(entry("r1", "mul"));
        post("release", "{'service': 'mul'}");
        post("fault", "{'fault': 'crc-error'}");
        post("juggle", "{'service': 'add'}").refused(500, "failed at the write step");
        assertThat(rig.floor()).isEmpty();
        post("focus", "{'bundle': 0}");
        post("controller", "{'name': 'foreground', 'settings': {'settleMillis': 5}}");
        JsonObject controller = signedIn("GET /api/status", "").json().getAsJsonObject("controller");
        assertThat(controller.getAsJsonObject("focus").get("id").getAsLong()).isZero();
        assertThat(controller.getAsJsonObject("settings").get("settleMillis").getAsInt())
                .isEqualTo(5);

        post("juggle", "").refused(400, "JSON object");
        post("juggle", "[".repeat(4000)).refused(400, "JSON object");
        post("juggle", " ".repeat(5000)).refused(413, "4096 bytes");
        post("juggle", "{}").refused(400, "'service' is missing");
        post("juggle", "{'service': 'add', 'evicts': []}").refused(400, "no field 'evicts'");
        post("juggle", "{'service': 'add', 'evict': 'mul'}").refused(400, "must be an array");
        post("juggle", "{'service': 'add', 'onlyIfNeeded': 'yes'}").refused(400, "true or false");
        post("juggle", "{'service': 'add', 'deadline': 'soon'}").refused(400, "must be an instant");
        post("release", "{'service': 'add', 'deadline': '2020-01-01T00:00:00Z'}")
                .refused(412, "too late");
        post("focus", "{'bundle': 'none'}").refused(409, "no bundle 'none'");
        post("reboot", "{}").refused(404, "no such page");
        rig.bundle("org.juggle.extender").stop();
        signedIn("GET /api/status", "").refused(503, "extender is not started");
        rig.bundle("org.juggle.extender").start();
        assertThat(signedIn("GET /api/status", "").status).isEqualTo(200);
    }

    @Test
    void aForeignHostOrOriginIsRefusedAndGetChangesNothing() throws Exception {
        start();
        String juggle = "{\"service\": \"add\"}";
        send("GET /", "", "Host: other.test").refused(403, "Host");
        send("POST /api/juggle", juggle, "Host: other.test", "Origin: http://other.test")
                .refused(403, "Host");
        send("POST /api/juggle", juggle, "Origin: http://other.test").refused(403, "another site");
        signedIn("GET /api/juggle?service=add", juggle).refused(405, "only POST");
        signedIn("GET /META-INF/MANIFEST.MF", "").refused(404, "no such page");
        assertThat(rig.floor()).isEmpty();
        assertThat(send("GET /", "").head).contains("default-src 'self'", "frame-ancestors 'none'");
        signedIn("POST /api/juggle", juggle, "Host: board.test:80", "Origin: http://board.test:80");
        assertThat(rig.floor()).containsValue("add");
    }

    @Test
    void aTokenGuardsAllButThePagesOwnFilesAlsoOnEquinoxAndUnderAPath() throws Exception {
        start(FrameworkKind.EQUINOX, Files.writeString(folder.resolve("token"), TOKEN + "\r\n"), "/juggle");
        assertThat(page).hasNoFragment();
        assertThat(send("GET /juggle", "").head).containsPattern("Location: .*/juggle/");
        assertThat(send("GET /juggle/", "").body).contains("<title>Juggle</title>");
        send("GET /juggle/metrics", "").refused(401, "a token is needed");
        send("POST /juggle/api/juggle", "{\"service\": \"add\"}", "Authorization: Bearer no")
                .refused(401, "wrong");
        assertThat(rig.floor()).isEmpty();
        assertThat(send("GET /juggle/metrics", "", "Authorization: Bearer " + TOKEN).body)
                .contains("juggle_calls_total");
    }

    @Test
    void theMetricsPassPromtoolWhateverBundlesAreCalled() throws Exception {
        start();
        rig.install(TestBundle.adder("add", "add_r0.bit"));
        for (String name : List.of("q\\\\x\u001b[2J", "q\\\\x\u0007[2J")) {
            Bundle consumer = rig.install(new TestBundle(name));
            rig.service(MulService.class, "mul", consumer).mul(2, 3);
        }
        rig.juggler().juggle("mul");
        rig.service(MulService.class, "mul").mul(2, 3);

        String metrics = signedIn("GET /metrics", "").body;
        Run.of(new ProcessBuilder("promtool", "check", "metrics"), metrics.getBytes(UTF_8))
                .succeeded();
        assertThat(metrics.lines()).allMatch(line -> line.matches("(# HELP |# TYPE )?juggle_\\P{Cc}+"));
        assertThat(metrics)
                .contains(
                        "juggle_calls_total{service=\"mul\",side=\"fpga\"} 1",
                        "juggle_in_hardware{service=\"mul\"} 1",
                        "x?[2J\",method=\"mul\",service=\"mul\",side=\"java\"} 2",
                        "juggle_speedup_ratio{kind=\"modelled\",service=\"mul\"}",
                        "juggle_call_duration_seconds_count{kind=\"measured\",service=\"mul\",side=\"java\"} 2")
                .containsPattern("juggle_sessions\\{service=\"\\d+/add\"}");
    }

    @Test
    void clientsThatNeverReadOrVanishTakeNoMoreThanTheServersThreads() throws Exception {
        start();
        long threadsBefore = Thread.getAllStackTraces().size();
        byte[] requests = ("GET /uplot.js HTTP/1.1\r\nHost: localhost\r\n\r\n")
                .repeat(200)
                .getBytes(UTF_8);
        List<Socket> clients = new ArrayList<>();
        try {
            for (int client = 0; client < 40; client++) {
                clients.add(new Socket(page.getHost(), page.getPort()));
                clients.get(client).getOutputStream().write(requests);
            }
            eventually(() -> anyHasAnAnswer(clients));
            rig.juggler().juggle("add");
            assertThat(rig.service(AddService.class, "add").add(1, 2)).isEqualTo(3);
            assertThat(Thread.getAllStackTraces().size() - threadsBefore).isLessThan(20);
        } finally {
            for (Socket client : clients) {
                client.close();
            }
        }
        assertThat(signedIn("GET /api/status", "").status).isEqualTo(200);
    }

    private static boolean anyHasAnAnswer(List<Socket> clients) throws IOException {
        for (Socket client : clients) {
            if (client.getInputStream().available() > 0) {
                return true;
            }
        }
        return false;
    }
}
