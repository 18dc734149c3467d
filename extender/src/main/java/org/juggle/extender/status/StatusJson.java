package org.juggle.extender.status;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.juggle.controller.JuggleEvent;
import org.juggle.controller.ServiceStatus;
import org.juggle.controller.Snapshot;

/** Snapshots as JSON. docs/dashboard.md lists the fields. */
final class StatusJson {
    /** An object under construction. An empty optional becomes null, and a duration its nanoseconds. */
    private static final class Fields {
        final JsonObject object = new JsonObject();

        Fields put(String name, Object value) {
            object.add(name, element(value));
            return this;
        }
    }

    private StatusJson() {}

    static String of(Snapshot snapshot) {
        return fields(snapshot).put("time", Instant.now()).object.toString();
    }

    static String of(ServiceStatus service) {
        return element(service).toString();
    }

    private static JsonElement element(Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.map(StatusJson::element).orElse(JsonNull.INSTANCE);
        } else if (value instanceof OptionalLong optional) {
            return optional.isPresent() ? new JsonPrimitive(optional.getAsLong()) : JsonNull.INSTANCE;
        } else if (value instanceof OptionalDouble optional) {
            return optional.isPresent() ? new JsonPrimitive(optional.getAsDouble()) : JsonNull.INSTANCE;
        } else if (value instanceof Number number) {
            return new JsonPrimitive(number);
        } else if (value instanceof Boolean truth) {
            return new JsonPrimitive(truth);
        } else if (value instanceof Duration duration) {
            return new JsonPrimitive(duration.toNanos());
        } else if (value instanceof String || value instanceof Instant || value instanceof Enum<?>) {
            return new JsonPrimitive(text(value));
        } else if (value instanceof List<?> list) {
            JsonArray array = new JsonArray();
            list.forEach(item -> array.add(element(item)));
            return array;
        }
        return fields(value).object;
    }

    private static String text(Object value) {
        return value instanceof Enum<?> constant
                ? constant.name().toLowerCase(Locale.ROOT).replace('_', '-')
                : value.toString();
    }

    private static Fields fields(Object value) {
        Fields fields = new Fields();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, entry) -> fields.put(text(key), entry));
            return fields;
        }
        // Every part of a snapshot is a record, so what the API gives and what JSON gives cannot drift apart.
        for (RecordComponent component : value.getClass().getRecordComponents()) {
            try {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                fields.put(
                        component.getName() + (component.getType() == Duration.class ? "Nanos" : ""),
                        accessor.invoke(value));
            } catch (ReflectiveOperationException e) {
                throw new LinkageError("a snapshot cannot be read", e);
            }
        }
        if (value instanceof ServiceStatus service) {
            fields.put("region", service.region()).put("side", service.side()).put("breakEven", service.breakEven());
        } else if (value instanceof JuggleEvent event) {
            fields.put("durationNanos", event.duration());
        }
        return fields;
    }
}
