package org.juggle.extender.core;

import java.nio.Buffer;
import java.util.ArrayList;
import java.util.List;
import org.juggle.board.PacketStream;
import org.juggle.comodule.values.Buffers;
import org.juggle.comodule.values.Copier;

/** What one call of a driver has got from its core, and how to take back what it has overwritten. For one thread. */
public final class Journal implements AutoCloseable {
    /** Whose data the driver is given. */
    public enum Data {
        /** The caller's own. If the call is taken back, Java fills its output. */
        CALLERS,
        /** The caller's own, and no Java class will fill an output. */
        CALLERS_WITHOUT_JAVA,
        /** Copies, which need no undoing. */
        COPIES,
        /** Copies whose run is evidence. The core is not lent to others meanwhile, who might have it rewritten. */
        EVIDENCE
    }

    private record Entry(Runnable undo, Runnable erase) {}

    private final Data data;
    private final List<Entry> entries = new ArrayList<>();
    private boolean answered;
    private boolean transferred;

    public Journal(Data data) {
        this.data = data;
    }

    /** Whether the driver has asked the core for any data. */
    public boolean isAnswered() {
        return answered;
    }

    /** Whether data has gone through a stream or the memory port. */
    public boolean hasTransferred() {
        return transferred;
    }

    void noteAnswer() {
        answered = true;
    }

    void noteTransfer() {
        transferred = true;
    }

    boolean letsOutputBeOverwritten() {
        return data != Data.CALLERS_WITHOUT_JAVA;
    }

    boolean letsCoreBeLent() {
        return data != Data.EVIDENCE;
    }

    private boolean keepsChanges() {
        return data == Data.CALLERS || data == Data.CALLERS_WITHOUT_JAVA;
    }

    /** Before what remains of a buffer is overwritten. */
    void keep(Buffer part) {
        if (keepsChanges() && part.hasRemaining() && !part.isReadOnly()) {
            Buffer place = part.slice();
            Buffer before = Buffers.onHeap(place);
            entries.add(new Entry(() -> Buffers.overwrite(place, before), () -> Copier.erase(before)));
        }
    }

    /** Takes over a stream that has run to its end, and returns whether it will close it. */
    boolean keep(PacketStream stream) {
        return keepsChanges() && entries.add(new Entry(stream::undo, stream::close));
    }

    /** Puts back what the call has overwritten, the latest first. */
    public void undo() {
        for (int at = entries.size() - 1; at >= 0; at--) {
            entries.get(at).undo.run();
        }
    }

    @Override
    public void close() {
        while (!entries.isEmpty()) {
            entries.remove(entries.size() - 1).erase.run();
        }
    }
}
