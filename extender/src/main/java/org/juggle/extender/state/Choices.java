package org.juggle.extender.state;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.juggle.extender.standing.TrackRecord;

/**
 * What outlasts a restart, as its file has it. Bundles go by their symbolic names, as their ids change.
 *
 * @param controller the configuration, with the keys that Config Admin has
 */
record Choices(
        int version,
        List<Pin> pins,
        List<JavaRoute> routes,
        Map<String, String> controller,
        List<TrackRecord> bitstreams) {
    static final int VERSION = 1;
    static final Choices NONE = new Choices(VERSION, List.of(), List.of(), Map.of(), List.of());

    private static final Gson JSON =
            new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();

    interface OfService {
        String bundle();

        String service();
    }

    record Pin(String bundle, String service, String region, long from, boolean verify) implements OfService {
        Pin {
            Stream.of(bundle, service, region).forEach(Objects::requireNonNull);
        }
    }

    /** The consumer's calls stay in Java. */
    record JavaRoute(String bundle, String service, String consumer) implements OfService {
        JavaRoute {
            Stream.of(bundle, service, consumer).forEach(Objects::requireNonNull);
        }
    }

    Choices {
        pins = List.copyOf(pins);
        routes = List.copyOf(routes);
        // A file from before there were track records has none.
        bitstreams = List.copyOf(Objects.requireNonNullElse(bitstreams, List.of()));
        controller = new TreeMap<>(Map.copyOf(controller));
    }

    /** Of another version's file it gives only the version, and of a damaged one nothing. */
    static Optional<Choices> parse(String text) {
        try {
            JsonObject json = JsonParser.parseString(text).getAsJsonObject();
            int version = json.get("version").getAsInt();
            return Optional.of(
                    version == VERSION
                            ? JSON.fromJson(json, Choices.class)
                            : new Choices(version, List.of(), List.of(), Map.of(), List.of()));
        } catch (RuntimeException e) {
            return Optional.empty();
        }
    }

    String toJson() {
        return JSON.toJson(this) + "\n";
    }

    Choices withoutPins(Predicate<Pin> which) {
        return new Choices(version, pins.stream().filter(which.negate()).toList(), routes, controller, bitstreams);
    }

    Choices with(Pin pin) {
        return new Choices(
                version, Stream.concat(pins.stream(), Stream.of(pin)).toList(), routes, controller, bitstreams);
    }

    Choices with(JavaRoute route, boolean wanted) {
        Stream<JavaRoute> others = routes.stream().filter(other -> !other.equals(route));
        return new Choices(
                version,
                pins,
                (wanted ? Stream.concat(others, Stream.of(route)) : others).toList(),
                controller,
                bitstreams);
    }

    Choices withBitstreams(List<TrackRecord> records) {
        return new Choices(version, pins, routes, controller, records);
    }

    Choices withController(Map<String, String> configuration) {
        return new Choices(version, pins, routes, configuration, bitstreams);
    }
}
