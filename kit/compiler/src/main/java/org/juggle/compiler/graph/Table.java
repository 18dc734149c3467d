package org.juggle.compiler.graph;

import java.io.Serializable;
import java.util.List;

/** Constants that are looked up by an index. */
public record Table(List<Long> entries) implements Serializable {
    public Table {
        entries = List.copyOf(entries);
    }

    /** An index beyond it gives the first entry, which nothing then uses. */
    public long get(long index) {
        return entries.get(index >= 0 && index < entries.size() ? (int) index : 0);
    }

    public int size() {
        return entries.size();
    }
}
