package org.juggle.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;

/** A whole response's type and content. */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Reply(String type, byte[] content) {
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    static Reply json(String json) {
        return new Reply("application/json", json.getBytes(UTF_8));
    }

    static Reply json(String object, JsonObject moreFields) {
        JsonObject all = JsonParser.parseString(object).getAsJsonObject();
        moreFields.entrySet().forEach(field -> all.add(field.getKey(), field.getValue()));
        return json(all.toString());
    }

    static Reply error(Refusal refusal) {
        JsonObject error = new JsonObject();
        error.addProperty("error", refusal.getMessage());
        if (!refusal.evictions().isEmpty()) {
            error.add("evictions", new Gson().toJsonTree(refusal.evictions()));
        }
        return json(error.toString());
    }

    /** One of the page's files. The pattern keeps a path inside their folder. */
    static Optional<Reply> asset(String path) throws IOException {
        String type = TYPES.get(path.substring(path.lastIndexOf('.') + 1));
        if (type == null || !path.matches("/[a-z]+\\.[a-z]+")) {
            return Optional.empty();
        }
        try (InputStream in = Reply.class.getResourceAsStream("/page" + path)) {
            return in == null ? Optional.empty() : Optional.of(new Reply(type + "; charset=utf-8", in.readAllBytes()));
        }
    }
}
