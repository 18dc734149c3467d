package org.juggle.crypto.options;

import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.juggle.console.Failure;
import org.juggle.console.RawText;
import picocli.CommandLine.Option;

/** The options of {@code dgst} that give an HMAC's key. */
public final class MacOptions {
    @Option(names = "-hmac", paramLabel = "KEY", description = "Gives the HMAC with this key.")
    @Nullable
    String text;

    @Option(names = "-mac", paramLabel = "hmac", description = "Gives the HMAC with the key in -macopt.")
    @Nullable
    String algorithm;

    @Option(names = "-macopt", paramLabel = "KEY", description = "hexkey:HEX or key:TEXT.")
    @Nullable
    String parameter;

    /** Null for a plain hash. */
    public byte @Nullable [] key() throws Failure {
        if (algorithm == null && parameter == null) {
            return text == null ? null : RawText.ofArgument(text);
        }
        if (text != null) {
            throw new Failure("give only one of -hmac and -mac");
        }
        if (!"hmac".equalsIgnoreCase(algorithm)) {
            throw new Failure(algorithm == null ? "-macopt needs -mac hmac" : "-mac takes only hmac");
        }
        if (parameter != null && parameter.startsWith("key:")) {
            byte[] raw = RawText.ofArgument(parameter);
            return Arrays.copyOfRange(raw, "key:".length(), raw.length);
        }
        if (parameter == null || !parameter.startsWith("hexkey:")) {
            throw new Failure("-mac hmac needs -macopt hexkey:HEX or key:TEXT");
        }
        try {
            return HexFormat.of().parseHex(parameter, "hexkey:".length(), parameter.length());
        } catch (IllegalArgumentException quotesTheKey) {
            throw new Failure("the key is not pairs of hexadecimal digits");
        }
    }
}
