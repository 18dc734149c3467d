package org.juggle.kit.check;

import java.util.List;

/**
 * What checking one service found.
 *
 * @param failure lines that say what is wrong; none if it passed
 * @param skipped what could not be checked, and why
 */
public record Verdict(
        String service,
        long calls,
        long hardwareCalls,
        List<String> failure,
        List<String> skipped,
        List<Speed> speeds) {}
