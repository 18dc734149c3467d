package org.juggle.kit.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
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

    /** An array in the register window, whose elements take so many {@code bits} there. */
    private record Memory(String name, int address, int elements, int bits, boolean isRead, boolean isWritten) {
        int words() {
            return ServiceDraft.wordsFor(elements * bits);
        }

        /** Whether they could be parts of one array, with no gap between them. A part of one word holds one element. */
        boolean goesWith(Memory other) {
            return elements * bits % Integer.SIZE == 0
                    && words() > 1
                    && new Memory(name, address, other.elements, other.bits, other.isRead, other.isWritten)
                            .equals(this);
        }
    }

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

    String module() {
        return file.modules().stream().findFirst().orElse("");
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

    private List<Memory> memories() {
        return ARRAY.matcher(file.text())
                .results()
                .map(array -> new Memory(
                        array.group(3),
                        addressOf(array),
                        Integer.parseInt(array.group(4)),
                        Math.max(Byte.SIZE, Integer.highestOneBit(2 * Integer.parseInt(array.group(5)) - 1)),
                        hasSignal(array.group(3) + "_q"),
                        hasSignal(array.group(3) + "_d")))
                .toList();
    }

    private boolean hasSignal(String beforeItsNumber) {
        return Pattern.compile("\\b" + beforeItsNumber + "\\d")
                .matcher(file.code())
                .find();
    }

    List<String> names() {
        return Stream.concat(
                        values().stream().map(Value::name), memories().stream().map(Memory::name))
                .toList();
    }

    /** Adds what lies from {@code base} to {@code end} to the draft. Returns whether any argument is a pointer. */
    boolean draft(int base, int end, Pointers pointers, ServiceDraft draft) {
        draft.found("a register map, in " + file.path().getFileName());
        if (hasControl() && !draft.waits()) {
            draftControl(base, draft);
        }
        List<Value> values = new ArrayList<>(values());
        List<Memory> memories = new ArrayList<>(memories());
        values.removeIf(value -> liesBeyond(value.name, base + value.address + value.bits / Byte.SIZE, end, draft));
        memories.removeIf(memory -> liesBeyond(
                memory.name, base + memory.address + (long) memory.elements * memory.bits / Byte.SIZE, end, draft));
        Predicate<String> isOpen = name -> !pointers.directions().roles().containsKey(name);
        boolean anyPointer = false;
        while (!values.isEmpty()) {
            Value first = values.get(0);
            List<Value> alike = values.stream()
                    .filter(other -> other.bits == first.bits && other.isInput == first.isInput)
                    .filter(other -> other.bits <= Long.SIZE && isOpen.test(other.name))
                    .toList();
            SplitArray<Value> array = SplitArray.around(first, alike, Value::name);
            values.removeAll(array.parts());
            anyPointer |= draftValues(array, base, pointers, draft);
        }
        while (!memories.isEmpty()) {
            Memory first = memories.get(0);
            List<Memory> alike = memories.stream()
                    .filter(other -> first.goesWith(other) && isOpen.test(other.name))
                    .toList();
            SplitArray<Memory> array = SplitArray.around(first, alike, Memory::name);
            memories.removeAll(array.parts());
            draftMemories(array, base, draft);
        }
        FLAG.matcher(file.text())
                .results()
                .filter(flag -> base + addressOf(flag) < end)
                .forEach(flag -> draftFlag(flag, base, draft));
        return anyPointer;
    }

    private static boolean liesBeyond(String name, long itsEnd, int end, ServiceDraft draft) {
        if (itsEnd > end) {
            draft.unconnected(
                    name + ", as it lies beyond the socket's register window",
                    "In HLS, make the large arrays m_axi or axis");
        }
        return itsEnd > end;
    }

    /** Returns whether it is a pointer. */
    private static boolean draftValues(SplitArray<Value> array, int base, Pointers pointers, ServiceDraft draft) {
        Value first = array.parts().get(0);
        List<String> names = array.parts().stream().map(Value::name).toList();
        String register = draft.register(
                array.name(),
                array.parts().stream().map(part -> base + part.address).toList(),
                ServiceDraft.wordsFor(first.bits));
        if (!array.isSplit()) {
            if (!first.isInput) {
                draft.output(register, first.name, first.bits);
            }
            return first.isInput && pointers.draftInput(register, first.name, first.bits);
        } else if (first.isInput && names.stream().anyMatch(name -> pointers.isPointer(name, first.bits))) {
            tellOfParts(names, "pointer", draft);
            pointers.draftParts(register, new SplitArray<>(array.name(), names), first.bits);
            return true;
        }
        draft.guessed(String.join(", ", names) + " are one array. For one that is not, give --port NAME=value");
        String type = draft.elementType(first.bits, List.of(array.name())) + "[]";
        if (first.isInput) {
            draft.parameter("@To(" + register + ")", type, array.name(), names.size());
        } else {
            draft.outputArray(register, array.name(), type, names.size());
        }
        return false;
    }

    private static void tellOfParts(List<String> names, String role, ServiceDraft draft) {
        draft.guessed(String.join(", ", names)
                + " are equal parts of one array, which has them one after another. "
                + "For one that is not, give --port NAME="
                + role);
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

    private static void draftMemories(SplitArray<Memory> array, int base, ServiceDraft draft) {
        Memory first = array.parts().get(0);
        if (array.isSplit()) {
            tellOfParts(array.parts().stream().map(Memory::name).toList(), "value", draft);
        }
        int elementBits = Math.min(first.bits, Long.SIZE);
        String type = draft.elementType(elementBits, List.of(array.name())) + "[]";
        int length = array.parts().size() * first.words() * Integer.SIZE / elementBits;
        String register = draft.register(
                array.name(),
                array.parts().stream().map(part -> base + part.address).toList(),
                first.words());
        if (first.isWritten && !first.isRead) {
            draft.outputArray(register, array.name(), type, length);
        } else {
            draft.parameter(
                    "@To(" + register + ")" + (first.isWritten ? " @From(" + register + ")" : ""),
                    type,
                    array.name(),
                    length);
        }
    }
}
