package org.juggle.board.startup;

/** One result of examining the machine. The text of a failure ends in its remedy. */
public record Finding(Verdict verdict, String subject, String text) {
    public enum Verdict {
        OK,
        /** It works, but a promise is weaker. */
        NOTE,
        /** A failure that is no mistake in the board file. */
        MISSING,
        FAIL
    }

    public Finding {
        text = text.replaceAll("\\s", " ");
    }

    public boolean failed() {
        return verdict == Verdict.FAIL || verdict == Verdict.MISSING;
    }
}
