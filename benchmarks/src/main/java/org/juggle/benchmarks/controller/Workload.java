package org.juggle.benchmarks.controller;

import java.util.List;

/**
 * Calls of several services, one after the other.
 *
 * @param ciphers for each service, the one that it is a copy of
 * @param slots how many of them the board holds at once
 */
public record Workload(String name, List<String> ciphers, int slots, List<Call> calls) {
    /** Its size is a power of two. */
    public record Call(int service, int bytes) {}

    String cipherOf(Call call) {
        return ciphers.get(call.service);
    }
}
