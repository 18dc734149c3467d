package org.juggle.compiler.passes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Graph;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;

/** Makes a kernel take several items at once. Each lane begins with the state that the one before leaves. */
public final class Lanes extends Copier {
    private final List<Node> inputs;

    private Lanes(Builder builder, Graph graph, List<Node> inputs) {
        super(builder, new Liveness(graph));
        this.inputs = inputs;
    }

    public static Kernel of(Kernel kernel, int lanes) {
        Builder builder = new Builder();
        List<Node> own = kernel.inputs();
        List<Node> inputs = new ArrayList<>();
        for (int at = 0; at < kernel.firstField() + lanes * kernel.item().size(); at++) {
            int first = kernel.firstField();
            Node model = own.get(
                    at < first ? at : first + (at - first) % kernel.item().size());
            inputs.add(builder.input(at, model.range).named(model.name()));
        }
        List<Node> state = inputs.subList(kernel.firstState(), kernel.firstField());
        List<Node> results = new ArrayList<>();
        Node givesUp = builder.constant(0);
        for (int lane = 0; lane < lanes; lane++) {
            List<Node> given = new ArrayList<>(inputs.subList(0, kernel.firstState()));
            given.addAll(state);
            int fields = kernel.firstField() + lane * kernel.item().size();
            given.addAll(inputs.subList(fields, fields + kernel.item().size()));
            Lanes copier = new Lanes(builder, kernel.graph(), given);
            copier.copyAll(kernel.graph().body);
            state = copier.copiesOf(kernel.nextState());
            results.addAll(copier.copiesOf(kernel.results()));
            givesUp = builder.of(Op.OR, givesUp, copier.copyOf(kernel.givesUp()));
        }
        List<Node> outputs = Stream.of(state, results, List.of(givesUp))
                .flatMap(List::stream)
                .toList();
        return kernel.with(builder.finish(outputs), lanes);
    }

    @Override
    protected Node copy(Node node) {
        return node.op == Op.INPUT ? inputs.get((int) node.value) : super.copy(node);
    }
}
