package org.juggle.framework.socket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.juggle.framework.LaunchException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SocketServerTest {
    private static final class Echo implements Protocol {
        @Override
        public String greeting() {
            return "echo 1";
        }

        @Override
        public Right needs() {
            return Right.USE;
        }

        @Override
        public int mostClients() {
            return 2;
        }

        @Override
        public void serve(SocketChannel client) throws IOException {
            Channels.newInputStream(client).transferTo(Channels.newOutputStream(client));
        }
    }

    @TempDir
    Path folder;

    private final List<AutoCloseable> open = new ArrayList<>();

    @AfterEach
    void closeAll() {
        open.forEach(SocketServer::closeQuietly);
    }

    private SocketServer listen() throws LaunchException {
        SocketServer server = SocketServer.bind(folder.resolve("s"), null);
        open.add(server);
        server.serve(List.of(new Echo()));
        return server;
    }

    private ShellWire send(byte[] bytes) throws IOException {
        SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(folder.resolve("s")));
        open.add(channel);
        channel.write(ByteBuffer.wrap(bytes));
        return new ShellWire(channel, Duration.ofSeconds(20));
    }

    private String answerTo(String text) throws IOException {
        return send(text.getBytes(UTF_8)).readLine();
    }

    @Test
    void theProtocolGetsAllThatFollowsItsLineUpToItsLimitOfClients() throws Exception {
        listen();

        assertThat(answerTo("echo 1\nfirst\n")).isEqualTo("first");
        assertThat(answerTo("echo 2\n")).isEqualTo("refused: unknown protocol or version; this Juggle speaks echo 1");
        assertThat(answerTo("echo 1\nsecond\n")).isEqualTo("second");
        assertThat(answerTo("echo 1\nthird\n")).isEqualTo("refused: echo 1 has 2 clients already");
    }

    @Test
    void silenceAndRubbishKeepNobodyOut() throws Exception {
        listen();
        ShellWire silent = send(new byte[0]);
        for (int client = 0; client < Greetings.MOST_WAITING; client++) {
            send(new byte[] {'e'});
        }
        assertThat(silent.readLine()).contains("did not come in time");
        Random random = new Random(1);
        for (int client = 0; client < 200; client++) {
            byte[] line = ("echo 1\n" + "x".repeat(100)).getBytes(UTF_8);
            line[random.nextInt(7)] += (byte) (1 + random.nextInt(255));
            assertThat(send(line).readLine()).startsWith("refused: ");
        }

        assertThat(answerTo("echo 1\nheard\n")).isEqualTo("heard");
    }

    @Test
    void aPeerThatStallsInsideAFrameIsHungUpOn() throws Exception {
        listen();
        SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(folder.resolve("s")));
        channel.write(UTF_8.encode("echo 1\nC"));

        assertThatThrownBy(new ShellWire(channel, Duration.ofMillis(50))::read).hasMessageContaining("no answer");
        assertThat(channel.isOpen()).isFalse();
        assertThatThrownBy(send("echo 1\nCCCCC".getBytes(UTF_8))::read).hasMessageContaining("too long");
    }

    @Test
    void itReplacesAndRemovesNothingButItsOwnSocket() throws Exception {
        Path path = folder.resolve("s");
        SocketServer first = listen();
        assertThatThrownBy(this::listen).hasMessageContaining("another process listens there");
        assertThat(answerTo("echo 1\nstill\n")).isEqualTo("still");

        Files.move(Files.writeString(folder.resolve("mine"), "text"), path, StandardCopyOption.ATOMIC_MOVE);
        first.close();
        assertThatThrownBy(this::listen).hasMessageContaining("is no socket");
        assertThatThrownBy(() -> SocketServer.bind(folder.resolve("a/s"), null)).hasMessageContaining("folder");
        assertThatThrownBy(() -> SocketServer.bind(folder.resolve("s".repeat(100)), null))
                .hasMessageContaining("too long");
        assertThatThrownBy(() -> SocketServer.bind(folder.resolve("t"), "no such"))
                .hasMessageContaining("no group");
        assertThat(path).hasContent("text");
        assertThat(folder.toFile().list()).containsExactly("s");
    }

    @Test
    void aFolderThatOthersCanChangeIsRefusedAlsoAboveTheSocketAndBehindALink() throws Exception {
        Path shared = Files.createDirectory(folder.resolve("shared"));
        Path inner = Files.createDirectory(shared.resolve("inner"));
        Files.createSymbolicLink(shared.resolve("back"), folder);
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("shared/back"));
        Files.setAttribute(inner, "unix:mode", 0700);
        Files.setAttribute(shared, "unix:mode", 0777);
        for (Path unsafe : List.of(shared, inner, link)) {
            assertThatThrownBy(() -> SocketServer.bind(unsafe.resolve("s"), null))
                    .hasMessageContaining("other users can write to the folder " + shared.toRealPath());
        }

        Files.setAttribute(shared, "unix:mode", 01777);
        assertThatThrownBy(() -> SocketServer.bind(shared.resolve("s"), null)).hasMessageContaining("other users");
        open.add(SocketServer.bind(inner.resolve("s"), null));
        open.add(SocketServer.bind(link.resolve("s"), null));
    }

    @Test
    void aGroupCanBeLetIn() throws Exception {
        String group =
                Files.readAttributes(folder, PosixFileAttributes.class).group().getName();
        open.add(SocketServer.bind(folder.resolve("s"), group));

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("s"))))
                .isEqualTo("rw-rw----");
    }
}
