package org.juggle.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Asks {@code openssl speed}. Each answer is empty, with a message, where OpenSSL is missing or lacks the algorithm.
 */
final class Openssl {
    private static final Pattern BYTES_PER_SECOND = Pattern.compile("(?m)^\\+F:\\d+:[^:]+:([\\d.]+)");
    private static final Pattern SIGNATURES_PER_SECOND = Pattern.compile("(?m)^\\+F2:\\d+:\\d+:([\\d.]+)");

    private Openssl() {}

    static OptionalDouble megabytesPerSecond(String algorithm, int callBytes, boolean decrypt)
            throws InterruptedException {
        // Single DES has moved to the legacy provider.
        String providers = algorithm.matches("des-...") ? "-provider legacy -provider default " : "";
        return speed(
                providers + (decrypt ? "-decrypt " : "") + "-bytes " + callBytes + " -evp " + algorithm,
                BYTES_PER_SECOND,
                1e6);
    }

    static OptionalDouble signaturesPerSecond(String algorithm) throws InterruptedException {
        return speed(algorithm, SIGNATURES_PER_SECOND, 1);
    }

    private static OptionalDouble speed(String arguments, Pattern figure, double unit) throws InterruptedException {
        String output;
        try {
            Process speed = new ProcessBuilder(("openssl speed -mr -elapsed -seconds 1 " + arguments).split(" "))
                    .redirectErrorStream(true)
                    .start();
            output = new String(speed.getInputStream().readAllBytes(), UTF_8);
            speed.waitFor();
        } catch (IOException e) {
            output = "";
        }
        Matcher result = figure.matcher(output);
        if (!result.find()) {
            System.err.println(
                    "juggle: openssl speed " + arguments + " gave no figure, so the figures that need it are left out");
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(Double.parseDouble(result.group(1)) / unit);
    }
}
