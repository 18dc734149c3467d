package org.juggle.extender.descriptor;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Guesses what a misspelt name was meant to be. */
public final class Spelling {
    private static final int MAX_COMPARED_LENGTH = 200;

    private Spelling() {}

    /** Returns {@code "; did you mean X?"} if a candidate is close, and otherwise {@code fallback}. */
    public static String suggest(String given, Collection<String> candidates, String fallback) {
        if (given.length() > MAX_COMPARED_LENGTH) {
            return fallback;
        }
        int tolerated = Math.min(4, Math.max(2, given.length() / 3));
        return candidates.stream()
                .filter(candidate -> distance(given, candidate) <= tolerated)
                .min(Comparator.comparingInt(candidate -> distance(given, candidate)))
                .map(closest -> "; did you mean " + closest + "?")
                .orElse(fallback);
    }

    private static int distance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0]++;
            for (int j = 1; j <= b.length(); j++) {
                boolean same = Character.toLowerCase(a.charAt(i - 1)) == Character.toLowerCase(b.charAt(j - 1));
                int replaced = diagonal + (same ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
