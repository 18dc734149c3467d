package org.juggle.kit.importer;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.juggle.flow.hdl.SourceFile;

/** Guesses which of a core's arguments are addresses. HLS's RTL tells it only by what it does with them. */
record Pointers(List<Bus> masters, List<SourceFile> sources, ServiceDraft draft, Directions directions) {
    private static final String LIKE_A_POINTER =
            "(?i)(.*_)?(addr|address|ptr|base|src|dst|dest|in|out|input|output|buf|buffer|mem|data|offset)(_.*|\\d*)";
    private static final Pattern WIDTH_IN_C = Pattern.compile("USER_DW\\s*(?:\\(|=>)\\s*(\\d{1,4})\\b");

    /** Adds an argument to the draft. Returns whether it is a pointer. */
    boolean draftInput(String register, String name, int bits) {
        if (!isPointer(name, bits)) {
            draft.input(register, name, bits);
            return false;
        }
        draft(register, List.of(name), elementBitsOf(name, bits), draft);
        return true;
    }

    /** For the pointers to the parts of one array, each of so many bits. */
    void draftParts(String register, SplitArray<String> array, int bits) {
        List<String> names = List.of(array.name());
        int elementBits = draft.elementBits(elementBitsOf(array.parts().get(0), bits), names);
        String parameter = draft(register, names, elementBits, draft);
        // HLS drops those bits of an address that lie within a word of its bus.
        int busBits = masters.stream()
                .mapToInt(master -> master.widthOf("rdata", "wdata"))
                .max()
                .orElse(0);
        draft.require(parameter + ".length % " + array.parts().size() * Math.max(1, busBits / elementBits) + " == 0");
    }

    /** Returns its name in Java, which comes from the last of {@code names}. */
    static String draft(String register, List<String> names, int guessedBits, ServiceDraft draft) {
        String name = names.get(names.size() - 1);
        String type = draft.elementType(draft.elementBits(guessedBits, names), names) + "[]";
        Optional<String> length = draft.shapes.lengthOf(names);
        String parameter = draft.parameter(
                length.map(stated -> "@Pointer(value = " + register + ", length = \"" + stated + "\")")
                        .orElse("@Pointer(" + register + ")"),
                type,
                name,
                Shapes.numberIn(length));
        draft.guessed(parameter + " is a pointer, to " + type + " that the core may read and write"
                + (length.isPresent()
                        ? ""
                        : ". Give the length that the core uses with --length " + name
                                + "=LENGTH, so that a shorter one stays in Java"));
        return parameter;
    }

    boolean isPointer(String name, int bits) {
        int addressBits = masters.stream()
                .mapToInt(master -> master.widthOf("araddr", "awaddr"))
                .max()
                .orElse(0);
        boolean looksLikeOne = bits == addressBits
                && !ServiceDraft.isCount(name)
                && (name.matches(LIKE_A_POINTER)
                        || (bits == Long.SIZE && draft.floatingBits != bits)
                        || shiftOf(name, bits).isPresent());
        return directions.says(name, "pointer") || (looksLikeOne && !directions.says(name, "value"));
    }

    private int elementBitsOf(String name, int bits) {
        OptionalInt shift = shiftOf(name, bits);
        int width = shift.isPresent() ? Byte.SIZE << shift.getAsInt() : narrowestInC();
        // Beyond 8 bytes it is that of a widened bus, and tells nothing of the elements.
        return width > Long.SIZE ? Math.max(Integer.SIZE, draft.floatingBits) : width;
    }

    /** What HLS tells its masters of the types behind them, for an address that it adds to before it shifts it. */
    private int narrowestInC() {
        return sources.stream()
                .flatMap(file -> WIDTH_IN_C.matcher(file.code()).results())
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .filter(width -> width >= Byte.SIZE && Integer.bitCount(width) == 1)
                .min()
                .orElse(Byte.SIZE);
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
