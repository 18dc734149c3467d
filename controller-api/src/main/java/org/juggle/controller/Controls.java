package org.juggle.controller;

import java.time.Duration;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * What the active {@link Controller} works with. It cannot move or reroute a {@linkplain
 * ServiceStatus#pinned pinned} service, and once it is no longer active it can change nothing.
 * Services are named as for {@link Juggler}.
 */
@ProviderType
public interface Controls {
    Snapshot snapshot();

    /**
     * Whether anything but calls has happened since the last {@link #snapshot}. If not, {@link #activity} is enough.
     * It is also true once {@link Controller#steer} has thrown a refusal.
     */
    boolean hasNews();

    /** The services that have worked since this was last asked. It costs far less than a snapshot. */
    List<Activity> activity();

    /**
     * The value of a setting.
     *
     * @throws IllegalArgumentException if the controller has not {@linkplain Controller#SETTING declared} it
     */
    double setting(String name);

    /** As {@link Juggler#regionsFor}. */
    List<String> regionsFor(String service) throws JuggleException;

    /** The rooms that a service could be given now, the smallest first. */
    default List<Room> roomsFor(ServiceStatus service, Snapshot snapshot) throws JuggleException {
        List<String> regions = regionsFor(service.key());
        return Room.allIn(snapshot).stream()
                .filter(room -> regions.contains(room.region()))
                .toList();
    }

    /** As {@link Juggler#juggle}, but it pins nothing. The request's reason is kept as a {@link Decision}. */
    JuggleEvent juggle(JuggleRequest request) throws JuggleException;

    /** As {@link Juggler#release}. The reason is kept as a {@link Decision}. */
    void release(String service, String reason) throws JuggleException;

    /** As {@link Juggler#setSmallestCall}. */
    void setSmallestCall(String service, long bytes) throws JuggleException;

    /**
     * Sends the next calls of one method and size class to a side, whatever the smallest call is, and times
     * them. A sample in hardware takes only calls that would stay in Java, larger ones too, and none waits for a
     * busy core. The controller is called after the last. It replaces the sample before, and does nothing unless
     * the service is in hardware.
     */
    void sample(String service, String method, long fromBytes, Side side, int calls) throws JuggleException;

    /**
     * As {@link #sample} for hardware, but no caller waits for the core: the next such call stays in Java, and a copy
     * of it is timed on the core {@code runs} times, on another thread. The times go into {@link
     * ServiceStatus#sizeClasses}, and count as no calls. When the runs are over, or the call could not be copied,
     * {@link ServiceStatus#trials} grows by {@code runs} and the controller is called.
     *
     * @throws JuggleException unless the service is {@linkplain ServiceStatus#repeatable repeatable}
     */
    void sampleCopies(String service, String method, long fromBytes, int runs) throws JuggleException;

    /** Keeps a {@link Decision} that moves nothing, unless it repeats the last one for that service. */
    void explain(String service, String sentence) throws JuggleException;

    /** Asks to be called once more, after this time by the wall clock. It replaces the request before. */
    void steerAgainIn(Duration delay);

    /** Asks to be called each time that a service's calls have taken this much longer. An idle one costs nothing. */
    void watch(String service, Duration work) throws JuggleException;
}
