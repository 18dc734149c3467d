package org.juggle.board.devicefile;

import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/** How one kernel driver's pair of devices is used. For one thread at a time. */
interface StreamProtocol {
    int packetLimit();

    /** False at first and after {@link #giveUp}, when data may be left on the way. */
    boolean isReady();

    /** Makes it ready. The core is connected before and after, and may be reset in between. */
    void recover();

    /**
     * Writes and reads at once, as a core takes no more while its answer is not read.
     *
     * @return a view of the answer, up to the next exchange
     */
    ByteBuffer exchange(ByteBuffer input, int answerBytes, long nanos);

    void giveUp();

    /** Erases what the buffers hold of earlier exchanges. */
    void erase();

    CompletableFuture<?> close();
}
