package org.juggle.extender.support;

import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Tickets in the order of their arrival. As a lock it is fair, and belongs to the first that has not ended. */
public final class TicketQueue {
    /** A waiting thread looks this often by itself, in case an error kept the one before from waking it. */
    private static final long LOOK_NANOS = 50_000_000;

    // Lock-free, so an error at any point of an operation leaves it whole.
    private final Queue<Ticket> tickets = new ConcurrentLinkedQueue<>();

    public void add(Ticket ticket) {
        tickets.add(ticket);
    }

    /** Takes a ticket out, and wakes the next. */
    public void remove(Ticket ticket) {
        tickets.remove(ticket);
        Ticket next = first();
        if (next != null && next.waiting) {
            LockSupport.unpark(next.thread);
        }
    }

    private @Nullable Ticket first() {
        Ticket first = tickets.peek();
        while (first != null && first.ended) {
            tickets.remove(first);
            first = tickets.peek();
        }
        return first;
    }

    public boolean isEmpty() {
        return first() == null;
    }

    /** Drops the tickets that have ended, and counts the others. */
    public int size() {
        tickets.removeIf(ticket -> ticket.ended);
        return tickets.size();
    }

    public boolean isFirst(Ticket ticket) {
        return first() == ticket;
    }

    public boolean isHeldByThisThread() {
        Ticket first = first();
        return first != null && first.isOfThisThread();
    }

    public boolean hasOthersThan(Ticket own) {
        return tickets.stream().anyMatch(ticket -> ticket != own && !ticket.ended);
    }

    /** Joins the queue, and returns whether all the tickets before this one ended in time. */
    public boolean awaitTurn(Ticket ticket, Duration limit) {
        add(ticket);
        return isFirst(ticket) || Waiting.upTo(limit, nanos -> awaitFirst(ticket, nanos));
    }

    private boolean awaitFirst(Ticket ticket, long nanos) throws InterruptedException {
        long deadline = System.nanoTime() + nanos;
        ticket.waiting = true;
        for (long left = nanos; !isFirst(ticket) && left > 0; left = deadline - System.nanoTime()) {
            LockSupport.parkNanos(this, Math.min(left, LOOK_NANOS));
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
        ticket.waiting = false;
        return isFirst(ticket);
    }

    /** Returns whether the tickets that are here now all ended in time. */
    public boolean awaitThoseHere(Duration limit) {
        Ticket ticket = new Ticket();
        try {
            return awaitTurn(ticket, limit);
        } finally {
            ticket.ended = true;
            remove(ticket);
        }
    }
}
