package org.juggle.compiler.bytecode;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.refusal.Refusal;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;

/**
 * Which instruction may follow which, and the loops that they form. Whatever can only end in an exception is left
 * out, and so are the handlers: a core that gets there gives up.
 */
final class ControlFlow {
    /** Stands for the instruction after a return. */
    static final int END = -1;

    /**
     * A loop in the bytecode.
     *
     * @param test the branch at its top that may leave it, as in {@code for} and {@code while}, or -1
     */
    record Cycle(int header, BitSet members, int test, int afterTest) {
        boolean has(int instruction) {
            return instruction != END && members.get(instruction);
        }
    }

    private final InsnList instructions;
    private final List<Set<Integer>> successors = new ArrayList<>();
    private final List<Set<Integer>> predecessors = new ArrayList<>();
    private final BitSet returning = new BitSet();
    private final int[] rank;
    private final Map<Integer, Cycle> cycles = new HashMap<>();
    private int ranked;

    ControlFlow(Code code, Origin caller) {
        instructions = code.method.instructions;
        int size = instructions.size();
        rank = new int[size];
        for (int at = 0; at < size; at++) {
            successors.add(new TreeSet<>(Comparator.reverseOrder()));
            predecessors.add(new TreeSet<>());
        }
        findEdges(code, caller);
        IntStream.range(0, size)
                .filter(at -> code.get(at).getOpcode() >= Opcodes.IRETURN
                        && code.get(at).getOpcode() <= Opcodes.RETURN)
                .forEach(at -> addAllBefore(at, returning));
        successors.forEach(targets -> targets.removeIf(target -> !returning.get(target)));
        Map<Integer, BitSet> loops = new HashMap<>();
        search(0, new BitSet(), loops);
        loops.forEach((header, members) -> {
            if (header != 0 && members.get(0)) {
                throw new Refusal(code.originAt(header, caller), "this loop has two entries", "Compile it with javac");
            }
            cycles.put(header, withTest(header, members, loops.keySet()));
        });
    }

    private void findEdges(Code code, Origin caller) {
        try {
            new Analyzer<>(new BasicInterpreter()) {
                @Override
                protected void newControlFlowEdge(int from, int to) {
                    successors.get(from).add(to);
                    predecessors.get(to).add(from);
                }

                @Override
                protected boolean newControlFlowExceptionEdge(int from, int to) {
                    return false;
                }
            }.analyze(code.owner.name, code.method);
        } catch (AnalyzerException e) {
            throw new Refusal(caller, code.label() + " is no valid bytecode: " + e.getMessage(), "Compile it anew");
        }
    }

    /** Goes back from an instruction, up to those that are in the set already. */
    private void addAllBefore(int last, BitSet set) {
        Deque<Integer> due = new ArrayDeque<>(List.of(last));
        while (!due.isEmpty()) {
            int at = due.pop();
            if (!set.get(at)) {
                set.set(at);
                due.addAll(predecessors.get(at));
            }
        }
    }

    /** Depth first: an edge to an instruction that is still being searched closes a loop. */
    private void search(int at, BitSet searching, Map<Integer, BitSet> loops) {
        searching.set(at);
        for (int next : successors.get(at)) {
            if (searching.get(next)) {
                BitSet members = loops.computeIfAbsent(next, header -> new BitSet());
                members.set(next);
                addAllBefore(at, members);
            } else if (rank[next] == 0) {
                search(next, searching, loops);
            }
        }
        searching.clear(at);
        rank[at] = --ranked;
    }

    private Cycle withTest(int header, BitSet members, Set<Integer> headers) {
        int at = header;
        while (successors.get(at).size() == 1 && !headers.containsAll(successors.get(at))) {
            at = successors.get(at).iterator().next();
        }
        List<Integer> inside = successors.get(at).stream().filter(members::get).toList();
        boolean isTest = successors.get(at).size() == 2 && inside.size() == 1 && inside.get(0) != header;
        return isTest ? new Cycle(header, members, at, inside.get(0)) : new Cycle(header, members, -1, header);
    }

    boolean canReturnFrom(int at) {
        return at == END || returning.get(at);
    }

    /** An order in which each instruction comes after all that lead to it, apart from the ends of loops. */
    Comparator<Integer> order() {
        return Comparator.comparingInt(at -> rank[at]);
    }

    @Nullable
    Cycle cycleAt(int header) {
        return cycles.get(header);
    }

    /** Whether any way from this instruction reads the reference that the slot has now. */
    boolean mayReadReference(int from, int slot) {
        BitSet seen = new BitSet();
        Deque<Integer> due = new ArrayDeque<>(List.of(from));
        while (!due.isEmpty()) {
            int at = due.pop();
            int opcode = instructions.get(at) instanceof VarInsnNode access && access.var == slot
                    ? access.getOpcode()
                    : Opcodes.NOP;
            if (opcode == Opcodes.ALOAD) {
                return true;
            } else if (opcode != Opcodes.ASTORE && !seen.get(at)) {
                seen.set(at);
                due.addAll(successors.get(at));
            }
        }
        return false;
    }

    boolean mayLeave(Cycle cycle, int at) {
        return successors.get(at).size() > 1 && successors.get(at).stream().anyMatch(next -> !cycle.has(next));
    }
}
