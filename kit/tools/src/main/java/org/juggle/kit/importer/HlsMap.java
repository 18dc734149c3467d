package org.juggle.kit.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.juggle.flow.hdl.SourceFile;

/** The register map that HLS writes as a comment into the module of each of its AXI4-Lite ports. */
final class HlsMap {
    private static final String NEXT_LINE = "\\s*(?://|--)\\s*";
    private static final String ADDRESS = "0x(\\p{XDigit}{1,7}) ";
    private static final Pattern DATA = Pattern.compile(
            ADDRESS + ": Data signal of (\\w+)" + NEXT_LINE + "bit [^\n]*?\\[(\\d{1,5})(?::\\d+)?] \\(Read(/Write)?");
    private static final Pattern FLAG = Pattern.compile(
            ADDRESS + ": Control signal of (\\w+)" + NEXT_LINE + "bit 0 +- \\w+_ap_vld \\(Read(/Write)?");
    private static final Pattern ARRAY =
            Pattern.compile(ADDRESS + "~" + NEXT_LINE + ADDRESS + ": Memory '(\\w+)' \\((\\d{1,6}) \\* (\\d{1,4})b\\)");

    /** An argument or a result. */
    private record Value(String name, int address, int bits, boolean isInput) {}

    private final SourceFile file;

    private HlsMap(SourceFile file) {
        this.file = file;
    }

    /** The port {@code s_axi_NAME} has the module {@code TOP_NAME_s_axi}, whose name HLS may have cut short. */
    static Optional<HlsMap> of(Bus slave, List<SourceFile> sources) {
        String ending = slave.name().replaceFirst("(?i)^s_axi", "").toLowerCase(Locale.ROOT) + "_s_axi";
        List<SourceFile> all = sources.stream()
                .filter(file -> file.text().contains("Address Info"))
                .toList();
        return all.stream()
                .filter(file -> all.size() == 1
                        || file.modules().stream()
                                .anyMatch(module ->
                                        module.toLowerCase(Locale.ROOT).endsWith(ending)))
                .findFirst()
                .map(HlsMap::new);
    }

    boolean hasControl() {
        return file.text().contains(": Control signals");
    }

    private static int addressOf(MatchResult found) {
        return Integer.parseInt(found.group(1), 16);
    }

    /** Each word of a wide value has an entry of its own. */
    private List<Value> values() {
        List<Value> values = new ArrayList<>();
        DATA.matcher(file.text()).results().forEach(found -> {
            Value word = new Value(
                    found.group(2), addressOf(found), Integer.parseInt(found.group(3)) + 1, found.group(4) != null);
            if (!values.isEmpty() && values.get(values.size() - 1).name.equals(word.name)) {
                values.add(new Value(word.name, values.remove(values.size() - 1).address, word.bits, word.isInput));
            } else {
                values.add(word);
            }
        });
        return values;
    }

    List<String> names() {
        return Stream.concat(
                        values().stream().map(Value::name),
                        ARRAY.matcher(file.text()).results().map(array -> array.group(3)))
                .toList();
    }

    /** Adds what lies from {@code base} to {@code end} to the draft. Returns whether any argument is a pointer. */
    boolean draft(int base, int end, Pointers pointers, ServiceDraft draft) {
        draft.found("a register map, in " + file.path().getFileName());
        if (hasControl() && !draft.waits()) {
            draftControl(base, draft);
        }
        boolean anyPointer = false;
        for (Value value : values()) {
            if (base + value.address + value.bits / Byte.SIZE > end) {
                refuseFar(value.name, draft);
                continue;
            }
            String register = draft.register(value.name, base + value.address, ServiceDraft.wordsFor(value.bits));
            if (value.isInput) {
                anyPointer |= pointers.draftInput(register, value.name, value.bits);
            } else {
                draft.output(register, value.name, value.bits);
            }
        }
        ARRAY.matcher(file.text()).results().forEach(array -> draftArray(array, base, end, draft));
        FLAG.matcher(file.text())
                .results()
                .filter(flag -> base + addressOf(flag) < end)
                .forEach(flag -> draftFlag(flag, base, draft));
        return anyPointer;
    }

    private static void refuseFar(String name, ServiceDraft draft) {
        draft.unconnected(
                name + ", as it lies beyond the socket's register window",
                "In HLS, make the large arrays m_axi or axis");
    }

    private void draftControl(int base, ServiceDraft draft) {
        boolean chains = file.text().contains("ap_continue (");
        if (base == 0 && !chains) {
            draft.await("@Hls");
            return;
        }
        String control = draft.register("control", base, 1);
        if (chains) {
            // Under ap_ctrl_chain, done stays until this bit acknowledges it.
            draft.annotate("@Write(register = " + control + ", value = \"0x10\")");
        }
        draft.annotate("@Start(register = " + control + ")");
        draft.await("@DoneWhen(register = " + control + ", mask = 2)");
    }

    private void draftFlag(MatchResult flag, int base, ServiceDraft draft) {
        if (flag.group(3) != null) {
            draft.annotate("@Write(register = " + draft.register(flag.group(2) + "_valid", base + addressOf(flag), 1)
                    + ", value = \"1\")");
        } else if (!draft.waits()) {
            String register = draft.register(flag.group(2) + "_valid", base + addressOf(flag), 1);
            draft.await("@DoneWhen(register = " + register + ", mask = 1, times = 3)");
            draft.guessed("the core has no start and runs all the time, so a call waits until " + flag.group(2)
                    + " has been computed anew");
        }
    }

    private void draftArray(MatchResult array, int base, int end, ServiceDraft draft) {
        String name = array.group(3);
        int bits = Math.max(Byte.SIZE, Integer.highestOneBit(2 * Integer.parseInt(array.group(5)) - 1));
        int words = ServiceDraft.wordsFor(Integer.parseInt(array.group(4)) * bits);
        if (base + addressOf(array) + (long) words * Integer.BYTES > end) {
            refuseFar(name, draft);
            return;
        }
        int elementBits = Math.min(bits, Long.SIZE);
        String type = draft.elementType(elementBits, name) + "[]";
        int length = words * Integer.SIZE / elementBits;
        String register = draft.register(name, base + addressOf(array), words);
        boolean isRead =
                Pattern.compile("\\b" + name + "_q\\d").matcher(file.code()).find();
        boolean isWritten =
                Pattern.compile("\\b" + name + "_d\\d").matcher(file.code()).find();
        if (isWritten && !isRead) {
            draft.outputArray(register, name, type, length);
        } else {
            draft.parameter(
                    "@To(" + register + ")" + (isWritten ? " @From(" + register + ")" : ""), type, name, length);
        }
    }
}
