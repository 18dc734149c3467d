package org.juggle.dashboard;

import static jakarta.servlet.http.HttpServletResponse.SC_BAD_REQUEST;
import static jakarta.servlet.http.HttpServletResponse.SC_REQUEST_ENTITY_TOO_LARGE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The JSON object that an action is given. A number does for a string, and null for a field left out. */
final class Arguments {
    private static final int LONGEST = 4096;

    private final JsonObject fields;

    private Arguments(JsonObject fields) {
        this.fields = fields;
    }

    static Arguments read(InputStream body) throws IOException, Refusal {
        byte[] bytes = body.readNBytes(LONGEST + 1);
        if (bytes.length > LONGEST) {
            throw new Refusal(SC_REQUEST_ENTITY_TOO_LARGE, "the body is longer than " + LONGEST + " bytes");
        }
        try {
            return new Arguments(
                    JsonParser.parseString(new String(bytes, UTF_8)).getAsJsonObject());
        } catch (JsonParseException | IllegalStateException e) {
            throw bad("the body must be a JSON object");
        }
    }

    void allowOnly(List<String> names) throws Refusal {
        for (String name : fields.keySet()) {
            if (!names.contains(name)) {
                throw bad("there is no field '" + name + "'; there are " + String.join(", ", names));
            }
        }
    }

    String required(String name) throws Refusal {
        return optional(name).orElseThrow(() -> bad("the field '" + name + "' is missing"));
    }

    Optional<String> optional(String name) throws Refusal {
        return has(name) ? Optional.of(text(name, fields.get(name))) : Optional.empty();
    }

    boolean flag(String name) throws Refusal {
        String value = optional(name).orElse("false");
        if (!value.equals("true") && !value.equals("false")) {
            throw bad("the field '" + name + "' must be true or false");
        }
        return value.equals("true");
    }

    Optional<Integer> count(String name) throws Refusal {
        Optional<String> value = optional(name);
        if (value.isPresent() && !value.get().matches("[1-9][0-9]{0,8}")) {
            throw bad("the field '" + name + "' must be a whole number from 1 on");
        }
        return value.map(Integer::valueOf);
    }

    Optional<Instant> instant(String name) throws Refusal {
        try {
            return optional(name).map(Instant::parse);
        } catch (DateTimeParseException e) {
            throw bad("the field '" + name + "' must be an instant, such as 2030-01-31T12:00:00Z");
        }
    }

    List<String> list(String name) throws Refusal {
        List<String> items = new ArrayList<>();
        if (has(name)) {
            if (!fields.get(name).isJsonArray()) {
                throw bad("the field '" + name + "' must be an array");
            }
            for (JsonElement item : fields.getAsJsonArray(name)) {
                items.add(text(name, item));
            }
        }
        return items;
    }

    Map<String, String> map(String name) throws Refusal {
        Map<String, String> entries = new LinkedHashMap<>();
        if (has(name)) {
            if (!fields.get(name).isJsonObject()) {
                throw bad("the field '" + name + "' must be an object");
            }
            for (Map.Entry<String, JsonElement> entry :
                    fields.getAsJsonObject(name).entrySet()) {
                entries.put(entry.getKey(), text(entry.getKey(), entry.getValue()));
            }
        }
        return entries;
    }

    private boolean has(String name) {
        return fields.has(name) && !fields.get(name).isJsonNull();
    }

    private static String text(String name, JsonElement value) throws Refusal {
        if (!value.isJsonPrimitive()) {
            throw bad("the field '" + name + "' takes a string or a number");
        }
        return value.getAsString();
    }

    private static Refusal bad(String reason) {
        return new Refusal(SC_BAD_REQUEST, reason);
    }
}
