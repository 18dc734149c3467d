package org.juggle.system.boards;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.juggle.bitstreams.Bitstream;
import org.juggle.board.Board;
import org.juggle.board.BoardRegion;
import org.juggle.board.devicefile.DeviceFileRegion;
import org.juggle.board.devicefile.OpenDevice;
import org.juggle.board.driver.BoardException;
import org.juggle.board.file.BoardFile.Device;
import org.juggle.board.file.BoardFile.Streams;
import org.juggle.board.file.Setting;
import org.juggle.board.file.StreamDriver;
import org.juggle.board.virtual.VirtualBoard;
import org.juggle.comodule.HardwareFault;
import org.juggle.system.support.Run;

/** The one region of a virtual board, with its streams behind two real FIFOs that cut them into pieces of their own. */
final class SimulatedCard implements AutoCloseable {
    private static final int PIECE_BYTES = 3 * 1024;
    /** Simulated cycles are slow, and deadlines are in real time here. */
    private static final int HERTZ = 1000;

    private final VirtualBoard simulated = VirtualBoard.open("virtual-single");
    private final BoardRegion socket = simulated.regions().get(0);
    private final AtomicInteger extraBytes = new AtomicInteger();
    private final DeviceFileRegion region;
    private final ExecutorService farEnd = Executors.newSingleThreadExecutor();

    SimulatedCard(Path folder) throws Exception {
        Run.shell(folder, "mkfifo send receive").succeeded();
        Setting origin = new Setting(folder, 1, "stream-driver", "xillybus");
        Device send = new Device(folder.resolve("send"), origin);
        Device receive = new Device(folder.resolve("receive"), origin);
        region = new DeviceFileRegion(
                socket, new Streams(StreamDriver.XILLYBUS, send, receive, 8), SimulatedCard::open, HERTZ);
        farEnd.submit(() -> serve(send.path(), receive.path()));
    }

    private record Fifo(ByteChannel channel) implements OpenDevice {
        @Override
        public void writeNothing() {}

        @Override
        public void close() throws IOException {
            channel.close();
        }
    }

    private static OpenDevice open(Path fifo, boolean writes) throws BoardException {
        try {
            return new Fifo(FileChannel.open(fifo, writes ? WRITE : READ));
        } catch (IOException e) {
            throw new BoardException(e.toString());
        }
    }

    private Void serve(Path send, Path receive) throws IOException {
        try (FileChannel fromHost = FileChannel.open(send, READ, WRITE);
                FileChannel toHost = FileChannel.open(receive, READ, WRITE)) {
            for (ByteBuffer piece = ByteBuffer.allocate(PIECE_BYTES); fromHost.read(piece.clear()) > 0; ) {
                try {
                    ByteBuffer answer = ByteBuffer.allocate(2 * PIECE_BYTES);
                    int bytes = socket.exchange(piece.flip(), answer.slice(0, PIECE_BYTES), false, 10_000_000);
                    toHost.write(answer.limit(bytes + extraBytes.getAndSet(0)));
                } catch (HardwareFault isolated) {
                    // A core in reset answers nothing.
                }
            }
        }
        return null;
    }

    Board board() {
        return (Board) Proxy.newProxyInstance(
                Board.class.getClassLoader(), new Class<?>[] {Board.class}, (proxy, method, arguments) -> {
                    try {
                        return switch (method.getName()) {
                            case "regions" -> List.of(region);
                            case "regionOf" -> simulated.regionOf((Bitstream) arguments[0]) == socket ? region : null;
                            default -> method.invoke(simulated, arguments);
                        };
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
    }

    /** Makes its next piece of an answer longer or shorter. */
    void miscount(int bytes) {
        extraBytes.set(bytes);
    }

    void unplug() {
        farEnd.shutdownNow();
    }

    @Override
    public void close() {
        unplug();
        region.close();
        simulated.close();
    }
}
