package org.juggle.comodule;

import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A service's Java class that knows when another answer than its own is right too, as for a compressor. Both {@code
 * juggle check} and the checks at run time ask a new instance, and only where the two sides differ.
 */
@ConsumerType
public interface Agreeing {
    /**
     * Judges a result, or what the call has left in an argument. It must change nothing. An exception counts as no.
     *
     * @param method the name of the method that was called
     * @param arguments as they were before the call
     */
    boolean agree(String method, List<?> arguments, Object inJava, Object inHardware);
}
