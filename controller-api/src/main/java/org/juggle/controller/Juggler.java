package org.juggle.controller;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;
import org.osgi.framework.Bundle;

/**
 * The extender's service. All methods are thread-safe.
 *
 * <p>A service is named by its name, its {@code service.id}, or its {@linkplain ServiceStatus#key
 * key}. An unknown or ambiguous name is refused with a {@link JuggleException}.
 */
@ProviderType
public interface Juggler {
    /**
     * The framework property that, set to {@code off}, lets the cores' own answers through: no vouching, probation or
     * samples.
     */
    String CHECKS_PROPERTY = "juggle.checks";

    /**
     * Moves a service to hardware, and the others that the request names back to Java. Juggles run
     * one at a time. Calls go on meanwhile, in Java where they must. The service is then {@linkplain
     * ServiceStatus#pinned pinned}.
     *
     * @return what was done; if the service was in hardware already, it has no write step
     * @throws JuggleException if it is refused, which changes nothing, or fails, after which what it
     *     evicted has been put back where that was possible
     */
    JuggleEvent juggle(JuggleRequest request) throws JuggleException;

    /**
     * The regions that a service has a bitstream for. One whose file is named for a region is taken to be sound and for
     * that region, until a juggle has found otherwise. It waits for a juggle under way.
     */
    List<String> regionsFor(String service) throws JuggleException;

    /** Short for a request with nothing but these names. */
    default JuggleEvent juggle(String service, String... evict) throws JuggleException {
        return juggle(JuggleRequest.of(service).evicting(List.of(evict)));
    }

    /** Moves a service back to Java, once its calls in hardware have finished. If it is there, nothing happens. */
    void release(String service) throws JuggleException;

    /** Keeps one consuming bundle's calls in Java even while the service is in hardware, or ends that. */
    void keepInJava(String service, long consumerBundleId, boolean keep) throws JuggleException;

    /** Keeps calls of fewer bytes than this in Java, until the service next leaves hardware. */
    void setSmallestCall(String service, long bytes) throws JuggleException;

    /**
     * Opens a session beyond the one that each consuming bundle gets, with state of its own. It is closed
     * at the latest when {@code consumer} stops.
     */
    <T> Session<T> openSession(String service, Class<T> type, Bundle consumer) throws JuggleException;

    /**
     * Makes a {@link Controller} the active one, and changes these of its settings. What the one before placed
     * stays until the new one moves it.
     *
     * @throws JuggleException if there is no such controller or setting, or a value is no number
     */
    void useController(String name, Map<String, String> settings) throws JuggleException;

    /** The state of one service now. It never waits for a juggle. */
    ServiceStatus status(String service) throws JuggleException;

    /**
     * A live view of where a consumer's calls go, for as long as that service is installed.
     *
     * @param method as {@link CallStatistics#method} names it
     */
    Route route(String service, String method, Bundle consumer) throws JuggleException;

    /** The state of everything now. It never waits for a juggle. */
    Snapshot snapshot();

    /**
     * The board's clock, from an arbitrary origin. {@link BoardStatus#clock} says what kind it is. On a simulated board
     * each thread has its own place on it, and one that has slept is behind no other.
     */
    long boardNanos();

    /**
     * Waits while a simulator works for a thread that is behind the calling one on the board's clock. Simulating is
     * slow, so a thread that works only in Java otherwise runs ahead. On a real board it returns at once.
     */
    void keepPace();

    /**
     * Makes a simulated board fail once, at the first chance after some cycles.
     *
     * @param fault one of {@link BoardStatus#injectableFaults}
     * @param region where, or null for wherever the chance comes first, as it must be for a fault of the port
     */
    void injectFault(String fault, @Nullable String region, long afterCycles) throws JuggleException;

    /** Withdraws the injected faults that have not struck, and returns how many there were. */
    int clearFaults();

    /** Makes a simulated board stall each stream and memory channel in this share of cycles, from 0 to 90. */
    void setBackPressure(int percent) throws JuggleException;

    /** Makes a simulated board write its signals to a VCD file from now on. Keys that cross them are in it. */
    void beginWaveform(Path file) throws JuggleException, IOException;

    void endWaveform() throws JuggleException;
}
