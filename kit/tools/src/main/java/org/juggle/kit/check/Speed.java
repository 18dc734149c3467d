package org.juggle.kit.check;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.juggle.controller.CallStatistics;
import org.juggle.controller.JuggleException;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Session;
import org.juggle.controller.Side;

/**
 * What one method costs on each side, by the call's size.
 *
 * @param points by size, without the sizes that the driver declines
 */
public record Speed(String method, boolean hasSize, List<Point> points) {
    private static final int MOST_DOUBLINGS = 16;
    private static final long MOST_CYCLES = 500_000;
    private static final double CYCLE_NANOS = 10;
    private static final int RUNS = 5;
    private static final int BATCH_ELEMENTS = 1024;
    private static final Duration WARM_UP = Duration.ofMillis(300);

    /** Java's time is measured; the hardware's is on the board's clock. */
    public record Point(long bytes, long cycles, double javaNanos, double hardwareNanos) {
        public double speedup() {
            return javaNanos / hardwareNanos;
        }

        /** The speed-up if a call cost nothing but its cycles. */
        public double ceiling() {
            return javaNanos / (cycles * CYCLE_NANOS);
        }
    }

    /** The smallest size from which hardware always won. */
    public Optional<Point> breakEven() {
        int first = points.size();
        while (first > 0 && points.get(first - 1).speedup() >= 1) {
            first--;
        }
        return points.stream().skip(first).findFirst();
    }

    static List<Speed> measure(ServicePair sides, List<CallSource> shapes, RandomValues values) throws JuggleException {
        List<Speed> speeds = new ArrayList<>();
        sides.place();
        try (Session<?> java = sides.open(sides.inJava());
                Session<?> hardware = sides.open(sides.inHardware())) {
            for (CallSource shape : shapes) {
                // Twice, as a method may need one that comes after it.
                Stream.concat(shapes.stream(), shapes.stream())
                        .sorted(Comparator.comparing(CallSource::hasSize).reversed())
                        .flatMap(setUp -> setUp.call(0, setUp.unit(), values).stream())
                        .forEach(call -> List.of(java, hardware).forEach(session -> call.on(session.service())));
                List<Point> points = points(sides, shape, java.service(), hardware.service(), values);
                if (!points.isEmpty()) {
                    speeds.add(new Speed(shape.method().getName(), shape.hasSize(), points));
                }
            }
        }
        return speeds;
    }

    private static List<Point> points(
            ServicePair sides, CallSource shape, Object java, Object hardware, RandomValues values)
            throws JuggleException {
        List<Point> points = new ArrayList<>();
        for (int doublings = 0; doublings <= MOST_DOUBLINGS; doublings++) {
            int size = shape.hasSize() ? 1 << doublings : 1;
            Call call = shape.call(0, size, values).orElse(null);
            if (call == null || call.on(hardware).thrown() != null) {
                continue;
            }
            ServiceStatus before = sides.status();
            boolean repeats = call.on(hardware).thrown() == null;
            ServiceStatus after = sides.status();
            long cycles =
                    after.total(Side.FPGA, CallStatistics::cycles) - before.total(Side.FPGA, CallStatistics::cycles);
            if (!repeats || cycles == 0) {
                continue;
            }
            int batch = (int) Math.max(1, BATCH_ELEMENTS / Math.max(size, shape.hasSize() ? 1 : cycles / 64));
            for (long start = System.nanoTime(); points.isEmpty() && System.nanoTime() - start < WARM_UP.toNanos(); ) {
                leastNanos(call, java, batch, System::nanoTime);
                leastNanos(call, hardware, 1, System::nanoTime);
            }
            points.add(new Point(
                    after.total(Side.FPGA, CallStatistics::bytes) - before.total(Side.FPGA, CallStatistics::bytes),
                    cycles,
                    leastNanos(call, java, batch, System::nanoTime),
                    leastNanos(call, hardware, Math.min(batch, 8), sides.juggler()::boardNanos)));
            if (cycles * (shape.hasSize() ? 2 : 4L * points.size()) > MOST_CYCLES) {
                break;
            }
        }
        if (shape.hasSize() || points.isEmpty()) {
            return points;
        }
        // The values may matter where no size does, so the median call stands for all.
        points.sort(Comparator.comparingDouble(Point::speedup));
        return List.of(points.get(points.size() / 2));
    }

    private static double leastNanos(Call call, Object service, int batch, LongSupplier clock) {
        long least = Long.MAX_VALUE;
        for (int run = 0; run < RUNS; run++) {
            List<Object[]> arguments =
                    Stream.generate(call::freshArguments).limit(batch).toList();
            long start = clock.getAsLong();
            try {
                for (Object[] each : arguments) {
                    call.method().invoke(service, each);
                }
            } catch (ReflectiveOperationException e) {
                return Double.NaN;
            }
            least = Math.min(least, clock.getAsLong() - start);
        }
        return (double) least / batch;
    }
}
