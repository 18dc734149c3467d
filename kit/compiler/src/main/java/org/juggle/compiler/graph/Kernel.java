package org.juggle.compiler.graph;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;

/**
 * A round of a loop over arrays, as the core runs it: from an item and the state, a result and the next state.
 *
 * <p>The graph's inputs are numbered through the tables, the settings, the state, and then the fields of each lane's
 * item. Its outputs are the next state, the fields of each lane's result, and whether to give up.
 *
 * @param tables arrays that are loaded into the core
 * @param settings numbers that stay the same for a whole loop
 * @param itemBytes what an item takes in the stream, and its result too: a power of two
 * @param lanes the items that it takes at once
 */
public record Kernel(
        Graph graph,
        List<LoadedTable> tables,
        List<Range> settings,
        List<Range> state,
        List<Element> item,
        List<Element> result,
        int itemBytes,
        int lanes)
        implements Serializable {

    /** The room for an array in the core, a power of two. */
    public record LoadedTable(Element element, int capacity) implements Serializable {}

    public int firstSetting() {
        return tables.size();
    }

    public int firstState() {
        return firstSetting() + settings.size();
    }

    public int firstField() {
        return firstState() + state.size();
    }

    /** The graph's inputs, by their numbers. */
    public List<Node> inputs() {
        return graph.body.stream()
                .filter(node -> node.op == Op.INPUT)
                .sorted(Comparator.comparingLong(node -> node.value))
                .toList();
    }

    public List<Node> stateNow() {
        return inputs().subList(firstState(), firstField());
    }

    public List<Node> nextState() {
        return graph.outputs.subList(0, state.size());
    }

    public List<Node> results() {
        return graph.outputs.subList(state.size(), graph.outputs.size() - 1);
    }

    public Node givesUp() {
        return graph.outputs.get(graph.outputs.size() - 1);
    }

    public List<Node> loops() {
        return graph.allNodes().filter(node -> node.op == Op.LOOP).toList();
    }

    /** Whether the data decides how long an item takes. */
    public boolean hasOpenLoops() {
        return loops().stream().anyMatch(node -> node.loop().trips() == 0);
    }

    public Kernel with(Graph changed, int changedLanes) {
        return new Kernel(changed, tables, settings, state, item, result, itemBytes, changedLanes);
    }
}
