package org.juggle.kit.importer;

import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.juggle.flow.hdl.SourceFile;

/** Guesses which of a core's arguments are addresses. HLS's RTL tells it only by what it does with them. */
record Pointers(List<Bus> masters, List<SourceFile> sources, ServiceDraft draft, Directions directions) {
    private static final String LIKE_A_POINTER =
            "(?i)(.*_)?(addr|address|ptr|base|src|dst|dest|in|out|input|output|buf|buffer|mem|data|offset)(_.*|\\d*)";

    /** Adds an argument to the draft. Returns whether it is a pointer. */
    boolean draftInput(String register, String name, int bits) {
        int addressBits = masters.stream()
                .mapToInt(master -> master.widthOf("araddr", "awaddr"))
                .max()
                .orElse(0);
        OptionalInt shift = bits == addressBits ? shiftOf(name, bits) : OptionalInt.empty();
        boolean looksLikeOne = bits == addressBits
                && !ServiceDraft.isCount(name)
                && (shift.isPresent()
                        || name.matches(LIKE_A_POINTER)
                        || (bits == Long.SIZE && draft.floatingBits != bits));
        if (!directions.says(name, "pointer") && (!looksLikeOne || directions.says(name, "value"))) {
            draft.input(register, name, bits);
            return false;
        }
        // Beyond 8 bytes the shift is that of a widened bus, and tells nothing of the elements.
        int elementBits =
                shift.orElse(0) > 3 ? Math.max(Integer.SIZE, draft.floatingBits) : Byte.SIZE << shift.orElse(0);
        String type = draft.elementType(elementBits, name) + "[]";
        String parameter = draft.parameter("@Pointer(" + register + ")", type, name, 0);
        draft.guessed(parameter + " is a pointer, to " + type
                + " that the core may read and write. Give its @Pointer the length "
                + "that the core uses, so that a shorter one stays in Java");
        return true;
    }

    /** HLS turns an address into an index by dropping its low bits. */
    private OptionalInt shiftOf(String name, int bits) {
        String constant = "(?:ap_const_lv\\d+_|\\d+'d)?";
        Pattern dropped =
                Pattern.compile("\\b" + Pattern.quote(name) + "(?:_read\\w*|_\\d_data_reg|_dout)?\\s*(?:[\\[(]\\s*(?:"
                        + (bits - 1) + "|ap_const_lv32_[13]F)\\s*(?::|downto)|>>)\\s*" + constant + "([1-7])\\b");
        return sources.stream()
                .map(file -> dropped.matcher(file.code()))
                .filter(Matcher::find)
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .findFirst();
    }
}
