package org.juggle.crypto.options;

import picocli.CommandLine.Option;

/** Scripts name OpenSSL's providers to reach DES. Juggle has it anyway, but cannot stand in for {@code fips}. */
public final class ProviderOptions {
    enum Known {
        DEFAULT,
        LEGACY,
        BASE
    }

    @Option(names = "-provider", hidden = true)
    Known provider = Known.DEFAULT;
}
