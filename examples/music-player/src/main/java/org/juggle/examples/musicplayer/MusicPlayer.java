package org.juggle.examples.musicplayer;

import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.juggle.examples.fir.Filter;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.util.tracker.ServiceTracker;

/** Puts a tone through a low-pass filter, a second of it ten times a second, and so competes with the mail reader. */
public final class MusicPlayer implements BundleActivator {
    private static final int SAMPLES_PER_SECOND = 44_100;
    private static final double RADIANS_PER_SAMPLE = 2 * Math.PI * 440 / SAMPLES_PER_SECOND;

    private final ScheduledExecutorService clock =
            Executors.newSingleThreadScheduledExecutor(work -> new Thread(work, "music-player"));

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // it runs until stopped
    public void start(BundleContext context) {
        short[] average = new short[Filter.TAPS];
        Arrays.fill(average, (short) (Short.MAX_VALUE / Filter.TAPS));
        short[] tone = new short[SAMPLES_PER_SECOND];
        for (int at = 0; at < tone.length; at++) {
            tone[at] = (short) (Short.MAX_VALUE * Math.sin(at * RADIANS_PER_SAMPLE));
        }
        ServiceTracker<Filter, Filter> filters = new ServiceTracker<>(context, Filter.class, null) {
            @Override
            public Filter addingService(ServiceReference<Filter> reference) {
                Filter filter = super.addingService(reference);
                filter.setTaps(average);
                return filter;
            }
        };
        filters.open();
        clock.scheduleWithFixedDelay(
                () -> Optional.ofNullable(filters.getService()).ifPresent(filter -> filter.filter(tone.clone())),
                100,
                100,
                TimeUnit.MILLISECONDS);
    }

    @Override
    public void stop(BundleContext context) throws InterruptedException {
        clock.shutdown();
        clock.awaitTermination(1, TimeUnit.MINUTES);
    }
}
