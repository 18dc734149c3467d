package org.juggle.compiler.bytecode;

import java.util.List;

/** The cells of an object or an array. What they hold is part of each {@link State}. */
final class Allocation {
    /** Larger arrays stay in the JVM's memory. */
    static final int MOST_ELEMENTS = 256;

    /** A class's internal name, or an array's descriptor. */
    final String type;
    /** For an object, its fields. */
    final List<Classes.Member> fields;

    final List<Value> initial;
    /** How many nodes and allocations there were before it, or -1 for a field of the session, which always exists. */
    final int age;

    private String name = "";

    Allocation(String type, List<Classes.Member> fields, List<Value> initial, int age) {
        this.type = type;
        this.fields = fields;
        this.initial = initial;
        this.age = age;
    }

    boolean isArray() {
        return type.startsWith("[");
    }

    boolean isField() {
        return age < 0;
    }

    int length() {
        return initial.size();
    }

    String descriptorOf(int cell) {
        return isArray() ? type.substring(1) : fields.get(cell).field().desc;
    }

    Allocation named(String javaName) {
        name = name.isEmpty() ? javaName : name;
        return this;
    }

    String nameOf(int cell) {
        if (!isArray()) {
            return fields.get(cell).field().name;
        }
        return name.isEmpty() || length() == 1 ? name : name + cell;
    }
}
