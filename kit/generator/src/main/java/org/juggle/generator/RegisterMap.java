package org.juggle.generator;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import org.juggle.comodule.driver.Core;
import org.juggle.comodule.driver.Register;

/** A core's registers, by address. */
final class RegisterMap {
    /** The id and the version follow. */
    private static final int END = 0xFFF8;

    /** {@code parts} are the addresses of all its parts, each of {@code words}. Most registers have one. */
    record Entry(String name, List<Integer> parts, int words, boolean state) {
        int address() {
            return parts.get(0);
        }

        boolean isSplit() {
            return parts.size() > 1;
        }

        String hex() {
            return hexOf(address());
        }

        /** What {@code CoreCall} takes for an array's place. */
        String place() {
            return isSplit()
                    ? parts.stream().map(RegisterMap::hexOf).collect(joining(", ", "new int[] {", "}"))
                    : hex();
        }
    }

    private final NavigableMap<Integer, Entry> entries = new TreeMap<>();

    /** By the address of each part. */
    private final NavigableMap<Integer, Entry> taken = new TreeMap<>();

    private RegisterMap() {}

    private static String hexOf(int address) {
        return String.format("0x%02X", address);
    }

    static RegisterMap of(List<? extends Element> members) throws Mistake {
        RegisterMap map = new RegisterMap();
        for (VariableElement field : ElementFilter.fieldsIn(members)) {
            Register register = field.getAnnotation(Register.class);
            if (register != null) {
                map.add(field, register);
            }
        }
        return map;
    }

    private void add(VariableElement field, Register register) throws Mistake {
        if (!(field.getConstantValue() instanceof Integer address)) {
            throw new Mistake(field, "a register is a static final int whose value is its address");
        }
        List<Integer> parts = IntStream.concat(IntStream.of(address), IntStream.of(register.parts()))
                .boxed()
                .toList();
        Entry entry = new Entry(field.getSimpleName().toString(), parts, register.words(), register.state());
        Mistake.unless(!entry.isSplit() || !entry.state, field, "a register in parts cannot hold state");
        for (int part : parts) {
            take(part, entry, field);
        }
        entries.put(address, entry);
    }

    private void take(int address, Entry entry, VariableElement field) throws Mistake {
        long end = address + (long) entry.words * Integer.BYTES;
        Mistake.unless(
                address >= 0 && address % Integer.BYTES == 0, field, "a register's address is a multiple of four");
        Mistake.unless(entry.words > 0 && end <= END, field, "a register has at least one word, and lies below 0xFFF8");
        Map.Entry<Integer, Entry> below = taken.lowerEntry((int) end);
        if (below != null && below.getKey() + below.getValue().words * Integer.BYTES > address) {
            throw new Mistake(
                    field, entry.name + " overlaps " + below.getValue().name + " at " + hexOf(below.getKey()));
        }
        taken.put(address, entry);
    }

    Collection<Entry> all() {
        return entries.values();
    }

    Entry at(int address, Element user) throws Mistake {
        Entry entry = entries.get(address);
        if (entry == null) {
            throw new Mistake(
                    user, String.format("no @Register constant of this class has the address 0x%02X", address));
        }
        return entry;
    }

    String toVerilog(Core core, TypeElement source) {
        StringBuilder text = new StringBuilder("// Generated from " + source + ". Include it inside a module.\n");
        text.append("/* verilator lint_off UNUSEDPARAM */\n");
        if (!core.id().isEmpty()) {
            text.append("localparam [31:0] CORE_ID = \"" + core.id() + "\";\n");
            text.append("localparam [31:0] CORE_VERSION = 32'd" + Integer.toUnsignedString(core.version()) + ";\n");
        }
        for (Entry entry : all()) {
            text.append(String.format("localparam [15:0] ADDR_%s = 16'h%02X;\n", entry.name, entry.address()));
            if (entry.words > 1) {
                text.append("localparam integer WORDS_" + entry.name + " = " + entry.words + ";\n");
            }
        }
        return text.append("/* verilator lint_on UNUSEDPARAM */\n").toString();
    }
}
