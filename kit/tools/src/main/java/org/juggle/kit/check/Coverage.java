package org.juggle.kit.check;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What became of the calls that were compared. Agreement on a call that never reached the core shows nothing. */
final class Coverage {
    /** Of a method's calls, one in this many must count. */
    private static final int ONE_IN = 8;

    enum Fate {
        REACHED_THE_CORE,
        /** As a setter that the driver only remembers. */
        NEEDED_NO_CORE,
        DECLINED,
        REFUSED_BY_JAVA
    }

    private final Map<Method, List<Fate>> fates = new LinkedHashMap<>();

    void add(Method method, Fate fate) {
        fates.computeIfAbsent(method, first -> new ArrayList<>()).add(fate);
    }

    long reached() {
        return fates.keySet().stream().mapToLong(this::reached).sum();
    }

    int reached(Method method) {
        return count(method, Fate.REACHED_THE_CORE);
    }

    private int count(Method method, Fate fate) {
        return Collections.frequency(fates.getOrDefault(method, List.of()), fate);
    }

    private int made(Method method) {
        return fates.getOrDefault(method, List.of()).size();
    }

    /** The methods that were hardly tried. */
    List<Method> neglected() {
        return fates.keySet().stream().filter(this::isNeglected).toList();
    }

    private boolean isNeglected(Method method) {
        int accepted = reached(method) + count(method, Fate.NEEDED_NO_CORE);
        return reached(method) * ONE_IN < made(method)
                && accepted * (count(method, Fate.DECLINED) == 0 ? ONE_IN : 2) < made(method);
    }

    String describe(Method method) {
        return method.getName() + ": " + reached(method) + " of " + made(method)
                + " calls reached the core; the driver declined " + count(method, Fate.DECLINED) + ", and Java refused "
                + count(method, Fate.REFUSED_BY_JAVA);
    }
}
