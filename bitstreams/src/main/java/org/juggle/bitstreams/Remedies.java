package org.juggle.bitstreams;

/** What to do about a refusal that several checks can give. */
final class Remedies {
    static final String COPY_AGAIN = "; copy or build it again";

    private Remedies() {}
}
