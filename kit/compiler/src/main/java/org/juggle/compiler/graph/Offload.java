package org.juggle.compiler.graph;

import java.io.Serializable;
import java.util.List;

/**
 * A loop that a kernel runs. The node's operands are the number of items, an array and a base for each stream in turn,
 * and then the kernel's tables, settings and first state.
 */
public record Offload(int kernel, List<Strand> inputs, List<Strand> outputs) implements Serializable {
    /**
     * The part of each item that belongs to one array: the elements at {@code base + item * stride + offset}. Those
     * beyond the array are read as 0, and not written.
     */
    public record Strand(Element element, int stride, List<Integer> offsets) implements Serializable {
        public int bytes() {
            return element.bytes * offsets.size();
        }
    }
}
