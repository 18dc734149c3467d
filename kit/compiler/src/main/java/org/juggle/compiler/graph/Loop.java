package org.juggle.compiler.graph;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A loop that tests at the end of each round. Its variables then all take their next values at once.
 *
 * @param trips its rounds, or 0 if they are not known
 */
public record Loop(List<Node> variables, List<Node> body, List<Node> nexts, Node again, long trips)
        implements Serializable {

    public Node nextOf(Node variable) {
        return nexts.get(variables.indexOf(variable));
    }

    /** With those of the loops within it. */
    public Stream<Node> allNodes() {
        return Stream.concat(variables.stream(), Graph.flatten(body));
    }
}
