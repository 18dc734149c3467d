package org.juggle.generator;

import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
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

    record Entry(String name, int address, int words, boolean state) {
        long end() {
            return address + (long) words * Integer.BYTES;
        }

        String hex() {
            return String.format("0x%02X", address);
        }
    }

    private final NavigableMap<Integer, Entry> entries = new TreeMap<>();

    private RegisterMap() {}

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
        Entry entry = new Entry(field.getSimpleName().toString(), address, register.words(), register.state());
        Mistake.unless(
                address >= 0 && address % Integer.BYTES == 0, field, "a register's address is a multiple of four");
        Mistake.unless(
                entry.words > 0 && entry.end() <= END,
                field,
                "a register has at least one word, and lies below 0xFFF8");
        for (Entry other : entries.values()) {
            Mistake.unless(
                    other.end() <= address || entry.end() <= other.address,
                    field,
                    entry.name + " overlaps " + other.name + " at " + other.hex());
        }
        entries.put(address, entry);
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
            text.append(String.format("localparam [15:0] ADDR_%s = 16'h%02X;\n", entry.name, entry.address));
            if (entry.words > 1) {
                text.append("localparam integer WORDS_" + entry.name + " = " + entry.words + ";\n");
            }
        }
        return text.append("/* verilator lint_on UNUSEDPARAM */\n").toString();
    }
}
