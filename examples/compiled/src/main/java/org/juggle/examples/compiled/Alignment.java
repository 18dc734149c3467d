package org.juggle.examples.compiled;

/** Finds how well a pattern occurs in a sequence, such as a probe in DNA, with gaps and mismatches. */
public interface Alignment {
    int PATTERN = 96;

    /** Sets this session's pattern, of at most {@link #PATTERN} letters. */
    void setPattern(byte[] letters);

    /** The best local alignment's score: 1 for each match, less 1 for each mismatch and for each letter of a gap. */
    int score(byte[] sequence);
}
