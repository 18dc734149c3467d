package org.juggle.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks {@code openssl speed}. */
final class Openssl {
    private static final Pattern RESULT = Pattern.compile("(?m)^\\+F:\\d+:[^:]+:([\\d.]+)");

    private Openssl() {}

    /** Empty, with a message, where OpenSSL is missing or lacks the algorithm. */
    static OptionalDouble megabytesPerSecond(String algorithm, int callBytes) throws InterruptedException {
        String output;
        try {
            Process speed = new ProcessBuilder(
                            "openssl",
                            "speed",
                            "-mr",
                            "-elapsed",
                            "-seconds",
                            "1",
                            "-bytes",
                            Integer.toString(callBytes),
                            "-evp",
                            algorithm)
                    .redirectErrorStream(true)
                    .start();
            output = new String(speed.getInputStream().readAllBytes(), UTF_8);
            speed.waitFor();
        } catch (IOException e) {
            output = "";
        }
        Matcher result = RESULT.matcher(output);
        if (!result.find()) {
            System.err.println("juggle: openssl speed gave no figure for " + algorithm
                    + ", so the figures that need it are left out");
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(Double.parseDouble(result.group(1)) / 1e6);
    }
}
