package org.juggle.extender.stats;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.juggle.extender.support.CallClock;

/**
 * Counts calls in Java exactly, and times a sample of them. An atomic add would cost several times
 * what the rest of a proxy does, so each thread counts in a cell that only it writes. Each size class
 * is sampled on its own, so many quick calls cannot hide a few slow ones.
 */
public final class JavaCounters {
    private static final VarHandle WORD = MethodHandles.arrayElementVarHandle(long[].class);
    /** Where they are, a plain store cannot tear, and it makes a proxy a third cheaper than an opaque one. */
    private static final boolean LONGS_ARE_ATOMIC = "64".equals(System.getProperty("sun.arch.data.model"));

    // A cell is a long[]: padding against false sharing, its thread's id, these words for each size class, padding.
    private static final int PADDING = 8;
    private static final int THREAD_ID = PADDING;
    private static final int COUNT = 0;
    private static final int BYTES = 1;
    private static final int NEXT_SAMPLE = 2;
    private static final int LAST_SAMPLE = 3;
    private static final int SAMPLED_NANOS = 4;
    private static final int WORDS = 5;

    /** Calls are sampled about this far apart in their own time, which keeps the clock's cost to a few percent. */
    private static final long NANOS_BETWEEN_SAMPLES = 100_000;

    /** A time below this is mostly the clock's own. Such calls are sampled less, as samples take shared locks. */
    private static final long MOSTLY_CLOCK_NANOS = 100;

    /** A cell has several kilobytes, and a program may have a million virtual threads. The others share one. */
    private static final int MOST_CELLS = 256;

    private static final int SHARED_CALLS_BETWEEN_SWEEPS = 1024;

    private static final long[] NO_CELL = new long[THREAD_ID + 1];

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Owner(WeakReference<Thread> thread, long[] cell) {}

    interface Listener {
        /** {@code calls} is how many the timed one stands for. */
        void timed(int method, long size, long nanos, long calls);

        /** A call was to be timed, and its time could not be told. */
        default void untimed() {}
    }

    private final Listener listener;
    private final List<Owner> owners = new ArrayList<>();
    /** Also of the calls that the consumer has run in its own code. */
    private final long[] ofEndedThreads;
    /** By size class, of the last timed call. Only a hint, so threads may race. */
    private final boolean[] wasShort;
    /** Guarded by this, as is the next. */
    private long[] sharedCell = NO_CELL;

    private int sharedCallsUntilSweep;
    /** Open addressing by thread id. Never changed once published, and never full. */
    private volatile long[][] table = {NO_CELL};

    JavaCounters(int methods, Listener listener) {
        this.listener = listener;
        wasShort = new boolean[methods * SizeClasses.PER_METHOD];
        ofEndedThreads = new long[offset(methods * SizeClasses.PER_METHOD) + PADDING];
    }

    private static int offset(int sizeClass) {
        return THREAD_ID + 1 + sizeClass * WORDS;
    }

    /** A cell that is no thread's. */
    public static long[] noCell() {
        return NO_CELL;
    }

    /** Counts a call if {@code cell} is this thread's and the call is not to be timed. Returns whether it did. */
    public static boolean countUntimed(long[] cell, int method, long size) {
        int at = offset(SizeClasses.of(method, size));
        if (cell[THREAD_ID] != Thread.currentThread().getId() || cell[at + COUNT] >= cell[at + NEXT_SAMPLE]) {
            return false;
        }
        count(cell, at, size);
        return true;
    }

    /** Counts a call. Returns its start time if it is to be timed, else 0. */
    public long enter(int method, long size) {
        long[] cell = cell();
        if (cell == NO_CELL) {
            return countShared(offset(SizeClasses.of(method, size)), size) ? start(method, size) : 0;
        }
        if (countUntimed(cell, method, size)) {
            return 0;
        }
        count(cell, offset(SizeClasses.of(method, size)), size);
        return start(method, size);
    }

    /** Counts a call that ran in its consumer's own code. The thread's next timed call stands for it too. */
    public void countOwnCall(int method, long size) {
        long[] cell = cell();
        int at = offset(SizeClasses.of(method, size));
        if (cell == NO_CELL) {
            countShared(at, size);
        } else {
            count(cell, at, size);
        }
    }

    private long start(int method, long size) {
        return CallClock.start(!wasShort[SizeClasses.of(method, size)]);
    }

    /** Returns whether the call is to be timed. */
    private synchronized boolean countShared(int at, long size) {
        boolean timed = sharedCell[at + COUNT] >= sharedCell[at + NEXT_SAMPLE];
        count(sharedCell, at, size);
        sharedCallsUntilSweep--;
        return timed;
    }

    private static void count(long[] cell, int at, long size) {
        add(cell, at + COUNT, 1);
        if (size != 0) {
            add(cell, at + BYTES, size);
        }
    }

    private static void add(long[] cell, int word, long amount) {
        if (LONGS_ARE_ATOMIC) {
            cell[word] += amount;
        } else {
            WORD.setOpaque(cell, word, cell[word] + amount);
        }
    }

    /** Has this thread's next such call timed. */
    public void timeNext(int method, long size) {
        long[] own = cell();
        synchronized (this) {
            (own == NO_CELL ? sharedCell : own)[offset(SizeClasses.of(method, size)) + NEXT_SAMPLE] = 0;
        }
    }

    public void leaveTimed(int method, long size, long start) {
        long nanos = CallClock.nanosSince(start);
        if (nanos == 0) {
            listener.untimed();
            return;
        }
        wasShort[SizeClasses.of(method, size)] = nanos < CallClock.LONG_CALL_NANOS;
        long[] cell = cell();
        int at = offset(SizeClasses.of(method, size));
        long represented = cell == NO_CELL ? addSharedSample(at, nanos) : addSample(cell, at, nanos);
        if (represented != 0) {
            listener.timed(method, size, nanos, represented);
        }
    }

    /** Takes calls of about one size that have been counted and timed elsewhere. */
    public void addOwnCalls(int method, Totals calls) {
        long size = calls.bytes() / calls.count();
        int at = offset(SizeClasses.of(method, size));
        synchronized (this) {
            ofEndedThreads[at + COUNT] += calls.count();
            ofEndedThreads[at + LAST_SAMPLE] += calls.count();
            ofEndedThreads[at + BYTES] += calls.bytes();
            ofEndedThreads[at + SAMPLED_NANOS] += calls.nanos();
        }
        listener.timed(method, size, Math.max(1, calls.nanos() / calls.count()), calls.count());
    }

    private synchronized long addSharedSample(int at, long nanos) {
        return addSample(sharedCell, at, nanos);
    }

    /** Returns how many calls it stands for. */
    private static long addSample(long[] cell, int at, long nanos) {
        // Random gaps, so that a regular pattern of calls cannot hide from the sample. A sample stands
        // for the calls since the one before, which is why the sum can be read as a total.
        long spacing = nanos < MOSTLY_CLOCK_NANOS ? 8 * NANOS_BETWEEN_SAMPLES : NANOS_BETWEEN_SAMPLES;
        long gap = ThreadLocalRandom.current().nextLong(1 + 2 * spacing / nanos);
        long represented = cell[at + COUNT] - cell[at + LAST_SAMPLE];
        cell[at + NEXT_SAMPLE] = cell[at + COUNT] + gap;
        add(cell, at + SAMPLED_NANOS, nanos * represented);
        add(cell, at + LAST_SAMPLE, represented);
        return represented;
    }

    /** This thread's cell, or {@link #noCell} if there is no room for one. */
    public long[] cell() {
        long id = Thread.currentThread().getId();
        long[][] cells = table;
        long[] cell = cells[(int) id & (cells.length - 1)];
        return cell[THREAD_ID] == id ? cell : probe(cells, id);
    }

    private long[] probe(long[][] cells, long id) {
        for (int slot = (int) id; ; slot++) {
            long[] cell = cells[slot & (cells.length - 1)];
            if (cell[THREAD_ID] == id) {
                return cell;
            }
            if (cell == NO_CELL) {
                return addCell(id);
            }
        }
    }

    private synchronized long[] addCell(long id) {
        if (sharedCallsUntilSweep > 0) {
            return NO_CELL;
        }
        owners.removeIf(this::foldIfEnded);
        if (owners.size() == MOST_CELLS) {
            sharedCell = sharedCell == NO_CELL ? new long[ofEndedThreads.length] : sharedCell;
            sharedCallsUntilSweep = SHARED_CALLS_BETWEEN_SWEEPS;
            return NO_CELL;
        }
        long[] added = new long[ofEndedThreads.length];
        added[THREAD_ID] = id;
        owners.add(new Owner(new WeakReference<>(Thread.currentThread()), added));

        long[][] cells = new long[Integer.highestOneBit(owners.size()) * 8][];
        Arrays.fill(cells, NO_CELL);
        for (Owner owner : owners) {
            int slot = (int) owner.cell[THREAD_ID];
            while (cells[slot & (cells.length - 1)] != NO_CELL) {
                slot++;
            }
            cells[slot & (cells.length - 1)] = owner.cell;
        }
        table = cells;
        return added;
    }

    private boolean foldIfEnded(Owner owner) {
        Thread thread = owner.thread.get();
        if (thread != null && thread.isAlive()) {
            return false;
        }
        for (int word = offset(0); word < ofEndedThreads.length; word++) {
            ofEndedThreads[word] += (long) WORD.getOpaque(owner.cell, word);
        }
        return true;
    }

    /** Adds its counts to these, by size class. */
    synchronized void addTo(Totals[] totals) {
        for (int sizeClass = 0; sizeClass < totals.length; sizeClass++) {
            int at = offset(sizeClass);
            long count = sum(at + COUNT);
            if (count != 0) {
                long represented = sum(at + LAST_SAMPLE);
                long nanos = represented == 0 ? 0 : (long) ((double) sum(at + SAMPLED_NANOS) * count / represented);
                totals[sizeClass] = totals[sizeClass].plus(new Totals(count, sum(at + BYTES), nanos, 0));
            }
        }
    }

    private long sum(int word) {
        long sum = ofEndedThreads[word] + (sharedCell == NO_CELL ? 0 : sharedCell[word]);
        for (int i = 0; i < owners.size(); i++) {
            sum += (long) WORD.getOpaque(owners.get(i).cell, word);
        }
        return sum;
    }
}
