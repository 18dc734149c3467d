package org.juggle.compiler.schedule;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.juggle.compiler.driver.KernelModel;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Range;
import org.juggle.compiler.passes.Liveness;

/** The bits of each node that the core needs: no more than its range has, and no more than its users look at. */
public final class Widths {
    private final Kernel kernel;
    private final Map<Node, Integer> needed = new HashMap<>();
    private final Map<Node, Node> nexts = new HashMap<>();
    private final Deque<Node> due = new ArrayDeque<>();

    public Widths(Kernel kernel) {
        this.kernel = kernel;
        for (Node loop : kernel.loops()) {
            loop.loop()
                    .variables()
                    .forEach(variable -> nexts.put(variable, loop.loop().nextOf(variable)));
        }
        for (int at = 0; at < kernel.state().size(); at++) {
            need(kernel.nextState().get(at), kernel.state().get(at).width());
        }
        kernel.stateNow().forEach(part -> need(part, Long.SIZE));
        for (int at = 0; at < kernel.results().size(); at++) {
            need(
                    kernel.results().get(at),
                    KernelModel.typeOf(kernel.result(), at).range.width());
        }
        need(kernel.givesUp(), 1);
        while (!due.isEmpty()) {
            passOn(due.pop());
        }
    }

    /** 0 for a node that is not needed. */
    public int of(Node node) {
        return needed.getOrDefault(node, 0);
    }

    private void need(Node node, int bits) {
        int width = bits <= 0 ? 0 : shiftsItsWhole(node) ? wholeWidthOf(node) : Math.min(bits, node.range.width());
        if (width > of(node)) {
            needed.put(node, width);
            due.add(node);
        }
    }

    /** Any of its operand's bits can end up anywhere. */
    private static boolean shiftsItsWhole(Node node) {
        return node.op == Op.ROTATE_LEFT
                || ((node.op == Op.SHR || node.op == Op.USHR)
                        && !node.operand(1).isConstant());
    }

    private static int wholeWidthOf(Node shift) {
        Range shifted = shift.operand(0).range;
        return shift.op == Op.SHR || (shift.op == Op.USHR && !shifted.isSigned()) ? shifted.width() : shift.bits;
    }

    private void passOn(Node node) {
        if (node.op == Op.LOOP) {
            need(node.loop().again(), 1);
        } else if (node.op == Op.RESULT) {
            need(node.operand(0), 1);
            need(requireNonNull(nexts.get(Liveness.variableOf(node))), of(node));
        } else {
            for (int at = 0; at < node.operands.size(); at++) {
                need(node.operand(at), ofOperand(node, at));
            }
        }
        if (node.op == Op.VARIABLE) {
            need(requireNonNull(nexts.get(node)), of(node));
        }
    }

    /** The low bits of an operand that a node looks at, which may be more than the operand has. */
    public int ofOperand(Node node, int at) {
        int own = of(node);
        int distance = node.operands.size() > 1 && node.operand(1).isConstant() ? (int) node.operand(1).value : 0;
        return switch (node.op) {
            case SHL -> at == 0 ? own - distance : node.operand(1).range.width();
            case SHR, USHR -> at == 0 ? own + distance : node.operand(1).range.width();
            case ROTATE_LEFT -> at == 0 ? own : Range.bitsOf(node.bits - 1L);
            case EQUAL, LESS ->
                node.operand(0).range.union(node.operand(1).range).width();
            case SELECT -> at == 0 ? 1 : own;
            case LOOKUP, READ -> at == node.operands.size() - 1 ? Math.max(1, Range.bitsOf(entriesOf(node) - 1L)) : 0;
            default -> own;
        };
    }

    /** Of the table that a node looks into. */
    public int entriesOf(Node node) {
        return node.op == Op.LOOKUP
                ? node.table().size()
                : kernel.tables().get((int) node.operand(0).value).capacity();
    }

    /** Of a node's wires, those that are not always 0. */
    public int changingOf(Node node) {
        return Long.bitCount(node.range.ones() & Op.mask(of(node)));
    }
}
