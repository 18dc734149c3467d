package org.juggle.extender.core;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.juggle.board.BoardRegion;
import org.juggle.board.PacketStream;
import org.juggle.comodule.Access;
import org.juggle.comodule.Checkpoint;
import org.juggle.comodule.Declined;
import org.juggle.comodule.HardwareFault;
import org.juggle.comodule.Region;
import org.juggle.comodule.SharedBuffer;
import org.juggle.comodule.Trailer;

/** The {@link Region} that a driver gets. */
final class DriverHandle implements Region {
    private static final long DEFAULT_DEADLINE_CYCLES = 1_000_000;
    private static final long LONGEST_DEADLINE_CYCLES = 6_000_000_000L;
    private static final long CYCLES_PER_BYTE = 64;

    private final RegionLease lease;
    private final BooleanSupplier isInItsCall;
    private final BooleanSupplier othersAreWaiting;
    private final Runnable lendCore;
    /** For what a driver does outside a call: in its setters and its tests. */
    private final Journal unread = new Journal(Journal.Data.EVIDENCE);

    private Journal journal = unread;
    private long deadline = DEFAULT_DEADLINE_CYCLES;
    private boolean sharing;
    private long sharedBytes;

    /** Whether nothing has come from the core since the driver last wrote to it. */
    private boolean unconfirmed;

    DriverHandle(RegionLease lease, BooleanSupplier isInItsCall, BooleanSupplier othersAreWaiting, Runnable lendCore) {
        this.isInItsCall = isInItsCall;
        this.lease = lease;
        this.othersAreWaiting = othersAreWaiting;
        this.lendCore = lendCore;
    }

    void noteIn(@Nullable Journal current) {
        journal = current == null ? unread : current;
    }

    private RegionLease lease() {
        RegionLease usable = leaseForNoData();
        journal.noteAnswer();
        unconfirmed = false;
        return usable;
    }

    private RegionLease leaseForTransfer() {
        journal.noteTransfer();
        return lease();
    }

    private RegionLease leaseForNoData() {
        if (!isInItsCall.getAsBoolean()) {
            throw new HardwareFault("a driver used its region outside a call");
        }
        return lease;
    }

    /** Throws if the driver's last writes did not reach the core. */
    void confirm() {
        if (unconfirmed) {
            unconfirmed = false;
            leaseForNoData().run(BoardRegion::confirm);
        }
    }

    @Override
    public int read(int offset) {
        return lease().call(region -> region.read(offset));
    }

    @Override
    public void write(int offset, int value) {
        leaseForNoData().run(region -> region.write(offset, value));
        unconfirmed = true;
    }

    @Override
    public void await(int offset, int mask, int expected) {
        leaseForNoData().run(region -> region.await(offset, mask, expected, deadline()));
        unconfirmed = false;
    }

    @Override
    public void awaitInterrupt() {
        leaseForNoData().run(region -> region.awaitInterrupt(deadline()));
    }

    @Override
    public void setDeadline(long cycles) {
        if (cycles < 1 || cycles > LONGEST_DEADLINE_CYCLES) {
            throw new IllegalArgumentException("a deadline goes from 1 to " + LONGEST_DEADLINE_CYCLES + " cycles");
        }
        deadline = cycles;
    }

    @Override
    public int packetLimit() {
        return leaseForNoData().call(BoardRegion::packetLimit);
    }

    @Override
    public int exchange(ByteBuffer input, ByteBuffer output) {
        journal.keep(output);
        return leaseForTransfer().call(region -> {
            int bytes = Math.min(Math.max(input.remaining(), output.remaining()), region.packetLimit());
            return region.exchange(input, output, false, deadlineFor(bytes));
        });
    }

    @Override
    public void stream(ByteBuffer input, ByteBuffer output, Checkpoint checkpoint) {
        stream(input, output, false, checkpoint, null);
    }

    @Override
    public void streamOver(ByteBuffer input, ByteBuffer output, Checkpoint checkpoint) {
        stream(input, output, journal.letsOutputBeOverwritten(), checkpoint, null);
    }

    @Override
    public boolean streamOver(ByteBuffer input, ByteBuffer output, Checkpoint checkpoint, Trailer trailer) {
        return stream(input, output, journal.letsOutputBeOverwritten(), checkpoint, trailer);
    }

    private boolean stream(
            ByteBuffer input,
            ByteBuffer output,
            boolean mayOverwrite,
            Checkpoint checkpoint,
            @Nullable Trailer trailer) {
        BooleanSupplier shouldPause = () -> !sharing && journal.letsCoreBeLent() && othersAreWaiting.getAsBoolean();
        PacketStream stream = leaseForNoData().call(region -> region.stream(input, output, mayOverwrite));
        boolean isKept = false;
        try {
            boolean hasTrailer = trailer != null && stream.append(trailer);
            while (!leaseForTransfer().call(region -> stream.run(this::deadlineFor, shouldPause, checkpoint::finish))) {
                checkpoint.save();
                lendCore.run();
                checkpoint.restore();
            }
            isKept = journal.keep(stream);
            return hasTrailer;
        } finally {
            if (!isKept) {
                stream.close();
            }
        }
    }

    @Override
    public void keep(Buffer part) {
        journal.keep(part);
    }

    private long deadlineFor(long bytes) {
        return deadline() + CYCLES_PER_BYTE * bytes;
    }

    private long deadline() {
        return deadline + CYCLES_PER_BYTE * sharedBytes;
    }

    @Override
    public int longPacketLimit() {
        return leaseForNoData().call(BoardRegion::longPacketLimit);
    }

    @Override
    public ByteBuffer exchangeUntilLast(ByteBuffer input, int mostBytes) {
        // Where the answer may be of any length, waiting for the longest would make each fault take seconds.
        long bytes = mostBytes > longPacketLimit() ? input.remaining() : Math.max(input.remaining(), mostBytes);
        return leaseForTransfer().call(region -> region.exchangeUntilLast(input, mostBytes, deadlineFor(bytes)));
    }

    @Override
    public void exchangeUntilFull(ByteBuffer input, ByteBuffer output) {
        long bytes = Math.max(input.remaining(), output.remaining());
        journal.keep(output);
        leaseForTransfer().run(region -> region.exchangeUntilFull(input, output, deadlineFor(bytes)));
    }

    @Override
    public void share(List<SharedBuffer> buffers, Consumer<long[]> work) {
        long[] pointers = leaseForNoData().call(region -> region.share(buffers));
        sharing = true;
        sharedBytes =
                buffers.stream().mapToLong(buffer -> buffer.bytes().remaining()).sum();
        try {
            work.accept(pointers);
        } catch (RuntimeException | Error e) {
            abandonBuffers(e);
            throw e;
        } finally {
            sharing = false;
            sharedBytes = 0;
        }
        buffers.stream().filter(buffer -> buffer.access() != Access.IN).forEach(buffer -> journal.keep(buffer.bytes()));
        leaseForTransfer().run(region -> region.unshare(true));
    }

    private void abandonBuffers(Throwable cause) {
        try {
            leaseForNoData().run(region -> region.unshare(false));
        } catch (HardwareFault e) {
            // A driver that declines is trusted to have left the core alone, and here it has not.
            if (cause instanceof Declined) {
                throw e;
            }
        }
    }
}
