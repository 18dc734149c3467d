package org.juggle.examples.compiled;

import org.juggle.comodule.Accelerate;

/** Each letter of the pattern gets logic of its own, so the core fills a whole column of the table in each cycle. */
public final class SmithWaterman implements Alignment {
    /** Beyond the pattern it holds what no byte equals. */
    private final short[] pattern = new short[PATTERN];

    public SmithWaterman() {
        setPattern(new byte[0]);
    }

    @Override
    public void setPattern(byte[] letters) {
        if (letters.length > PATTERN) {
            throw new IllegalArgumentException("a pattern has at most " + PATTERN + " letters, not " + letters.length);
        }
        for (int at = 0; at < PATTERN; at++) {
            pattern[at] = at < letters.length ? letters[at] : Short.MAX_VALUE;
        }
    }

    @Accelerate
    @Override
    public int score(byte[] sequence) {
        // No score exceeds the pattern's length, and a byte takes a quarter of an int's logic.
        byte[] column = new byte[PATTERN];
        int best = 0;
        for (byte letter : sequence) {
            int diagonal = 0;
            int above = 0;
            for (int at = 0; at < PATTERN; at++) {
                int left = column[at];
                int score = letter == pattern[at] ? diagonal + 1 : Math.max(Math.max(diagonal, above), left) - 1;
                above = Math.max(score, 0) & 0x7F;
                diagonal = left;
                column[at] = (byte) above;
                best = Math.max(best, above);
            }
        }
        return best;
    }
}
