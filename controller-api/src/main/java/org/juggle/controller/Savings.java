package org.juggle.controller;

import java.time.Duration;
import java.util.OptionalDouble;

/**
 * What hardware has done for a service. The energy is an estimate: these times multiplied by the power
 * figures of the board, if it has any.
 *
 * @param timeSaved what its calls in hardware would now take in Java, less what they took, less {@code
 *     reconfiguration}. It can be negative. Calls of a size that Java has not run are left out.
 * @param reconfiguration what its juggles took, failed ones too
 * @param speedup what those same calls would now take in Java, over what they would now take in hardware
 * @param joules what the board drew during its calls and juggles
 * @param joulesSaved how much more it would have drawn with every call in Java
 */
public record Savings(
        Duration timeSaved,
        Duration reconfiguration,
        OptionalDouble speedup,
        OptionalDouble joules,
        OptionalDouble joulesSaved) {}
