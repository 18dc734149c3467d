package org.juggle.kit.check;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** Learns which call must come before a method's, as a {@code begin} must before each {@code finish}. */
final class Openers {
    private final RandomValues values;
    /** Of each method, the first way to call it that Java accepted. */
    private final Map<Method, CallSource> candidates = new LinkedHashMap<>();

    private final Map<Method, CallSource> byOpened = new HashMap<>();

    Openers(RandomValues values) {
        this.values = values;
    }

    void offer(CallSource accepted) {
        candidates.putIfAbsent(accepted.method(), accepted);
    }

    /** Whether Java accepts the call. If it objects to its own state, each other method gets a turn first. */
    boolean accepts(Call call, Object java) {
        Throwable thrown = call.on(java).thrown();
        if (!(thrown instanceof IllegalStateException)) {
            return thrown == null;
        }
        for (CallSource opener : candidates.values()) {
            if (!opener.method().equals(call.method())) {
                opener.call(0, opener.unit(), values).ifPresent(first -> first.on(java));
                if (call.on(java).thrown() == null) {
                    byOpened.put(call.method(), opener);
                    return true;
                }
            }
        }
        return false;
    }

    /** The call that makes the session ready for this one, if it is known to need any. */
    Optional<Call> before(Call call) {
        return Optional.ofNullable(byOpened.get(call.method()))
                .flatMap(opener -> opener.call(call.session(), opener.unit(), values));
    }
}
