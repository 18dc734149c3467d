package org.juggle.comodules.sha;

import static java.util.stream.Collectors.joining;

/** The hash functions that share a compression function, and so a core. */
enum Family {
    SHA1("SHA-1", 64),
    SHA256("SHA-256", 64),
    SHA512("SHA-512", 128);

    final String namesake;
    final int blockBytes;

    Family(String namesake, int blockBytes) {
        this.namesake = namesake;
        this.blockBytes = blockBytes;
    }

    Algorithm member(String name) {
        for (Algorithm algorithm : Algorithm.ALL) {
            if (algorithm.family() == this && algorithm.name().equals(name)) {
                return algorithm;
            }
        }
        throw new IllegalArgumentException("this service has no " + name + "; it has "
                + Algorithm.ALL.stream()
                        .filter(algorithm -> algorithm.family() == this)
                        .map(Algorithm::name)
                        .collect(joining(", ")));
    }
}
