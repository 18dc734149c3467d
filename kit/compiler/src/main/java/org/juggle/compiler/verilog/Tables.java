package org.juggle.compiler.verilog;

import static java.util.stream.Collectors.joining;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.juggle.compiler.graph.Range;
import org.juggle.compiler.graph.Table;

/** A module for each constant table, so that synthesis maps it once however often it is used. */
final class Tables {

    private final String prefix;
    private final Map<List<Object>, String> names = new HashMap<>();
    private final Map<String, String> modules = new LinkedHashMap<>();

    Tables(String prefix) {
        this.prefix = prefix;
    }

    String moduleFor(Table table, int width) {
        return names.computeIfAbsent(List.of(table, width), first -> {
            String name = prefix + "_table" + names.size();
            int indexBits = Math.max(1, Range.bitsOf(table.size() - 1L));
            String entries = IntStream.range(0, 1 << indexBits)
                    .mapToObj(at -> "        entries[" + at + "] = " + Netlist.literal(width, table.get(at)) + ";\n")
                    .collect(joining());
            modules.put(
                    name,
                    String.format(
                            Locale.ROOT,
                            """
                    `default_nettype none

                    module %s (
                        input  wire %s index,
                        output wire %s entry
                    );
                        reg %3$s entries[0:%d];

                        assign entry = entries[index];

                        initial begin
                    %s    end
                    endmodule
                    """,
                            name,
                            Netlist.vector(indexBits),
                            Netlist.vector(width),
                            (1 << indexBits) - 1,
                            entries));
            return name;
        });
    }

    /** By their names. */
    Map<String, String> modules() {
        return modules;
    }
}
