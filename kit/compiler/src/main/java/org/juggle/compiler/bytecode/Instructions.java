package org.juggle.compiler.bytecode;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Runs one instruction of a method. */
final class Instructions {
    /** By the operand of NEWARRAY, from T_BOOLEAN on. */
    private static final String PRIMITIVES = "ZCFDBSIJ";

    private final Execution run;
    private final Builder builder;
    private final Code code;

    Instructions(Execution run, Code code) {
        this.run = run;
        this.builder = run.builder;
        this.code = code;
    }

    /** Returns the states that follow, by their instructions. There are none if it always throws. */
    Map<Integer, State> execute(int at, State state) {
        AbstractInsnNode instruction = code.get(at);
        int opcode = instruction.getOpcode();
        if (instruction instanceof JumpInsnNode jump && opcode != Opcodes.JSR) {
            Node jumps = opcode == Opcodes.GOTO ? builder.constant(1) : Arithmetic.condition(opcode, state, run);
            return branch(state, List.of(jumps), List.of(code.indexOf(jump.label)), at + 1);
        } else if (instruction instanceof TableSwitchInsnNode table) {
            return choose(
                    state, IntStream.rangeClosed(table.min, table.max).boxed().toList(), table.labels, table.dflt);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            return choose(state, lookup.keys, lookup.labels, lookup.dflt);
        } else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
            state.stack = new ArrayList<>(opcode == Opcodes.RETURN ? List.of() : List.of(settled(state.pop())));
            state.locals = new Value[0];
            return Map.of(ControlFlow.END, state);
        } else if (instruction instanceof MethodInsnNode call) {
            State after = run.calls.execute(call, state, new Choices.Site(code, at));
            return after == null ? Map.of() : Map.of(at + 1, after);
        }
        boolean loads = opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD;
        boolean goesOn = instruction instanceof FieldInsnNode field
                ? run.fields.execute(field, state)
                : loads ? load(opcode, state) : change(at, state);
        return goesOn ? Map.of(at + 1, state) : Map.of();
    }

    private Value settled(Value value) {
        return value instanceof Value.Comparison ? Execution.integer(run.numberOf(value)) : value;
    }

    private Map<Integer, State> choose(State state, List<Integer> keys, List<LabelNode> labels, LabelNode otherwise) {
        Node key = run.pop(state);
        return branch(
                state,
                keys.stream().map(each -> builder.of(Op.EQUAL, key, each)).toList(),
                labels.stream().map(code::indexOf).toList(),
                code.indexOf(otherwise));
    }

    /** To the target of the first condition that holds. */
    private Map<Integer, State> branch(State state, List<Node> tests, List<Integer> targets, int otherwise) {
        Conditions conditions = run.conditions;
        ControlFlow flow = code.flow(builder.origin());
        Map<Integer, Conditions.Condition> ways = new TreeMap<>();
        Conditions.Condition left = Conditions.ALWAYS;
        for (int at = 0; at <= tests.size(); at++) {
            int target = at < tests.size() ? targets.get(at) : otherwise;
            Conditions.Condition taken = at < tests.size() ? conditions.and(left, conditions.of(tests.get(at))) : left;
            left = conditions.and(left, conditions.not(taken));
            ways.merge(flow.canReturnFrom(target) ? target : ControlFlow.END, taken, conditions::or);
        }
        Conditions.Condition throwing = Objects.requireNonNullElse(ways.remove(ControlFlow.END), Conditions.NEVER);
        builder.giveUpIf(conditions.toNode(conditions.and(state.reached, throwing)));
        Map<Integer, Conditions.Condition> reached = new TreeMap<>();
        ways.forEach((target, taken) -> {
            // What throws is given up, so the one way that is left needs no condition.
            boolean isOnly = ways.size() == 1 && taken != Conditions.NEVER;
            reached.put(target, isOnly ? state.reached : conditions.and(state.reached, taken));
        });
        reached.values().removeIf(condition -> condition == Conditions.NEVER);
        Map<Integer, State> next = new TreeMap<>();
        reached.forEach((target, condition) ->
                next.put(target, reached.size() == 1 && condition == state.reached ? state : state.copy(condition)));
        return next;
    }

    private boolean load(int opcode, State state) {
        if (opcode == Opcodes.FALOAD || opcode == Opcodes.DALOAD) {
            throw run.floatingPoint();
        }
        Node index = run.pop(state);
        Value value = run.arrays.load(state, run.reached(state), state.pop(), index);
        if (value != null) {
            state.push(value);
        }
        return value != null;
    }

    private boolean change(int at, State state) {
        AbstractInsnNode instruction = code.get(at);
        int opcode = instruction.getOpcode();
        Value constant = constantOf(instruction);
        if (constant != null) {
            state.push(constant);
        } else if (instruction instanceof VarInsnNode local && opcode <= Opcodes.ALOAD) {
            state.push(state.locals[local.var]);
        } else if (instruction instanceof VarInsnNode local && opcode <= Opcodes.ASTORE) {
            state.locals[local.var] = named(settled(state.pop()), code.nameOf(local.var, at));
        } else if (instruction instanceof IincInsnNode step) {
            Node sum = builder.of(Op.ADD, Integer.SIZE, run.numberOf(state.locals[step.var]), step.incr);
            state.locals[step.var] = Execution.integer(sum.named(code.nameOf(step.var, at)));
        } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            Value value = state.pop();
            Node index = run.pop(state);
            run.arrays.store(state, run.reached(state), state.pop(), index, value);
        } else if (opcode > Opcodes.NOP && !Arithmetic.execute(opcode, state, run)) {
            changeObjects(instruction, state);
        }
        return true;
    }

    static Value named(Value value, String name) {
        if (value instanceof Value.Scalar scalar) {
            scalar.node().named(name);
        } else if (value instanceof Value.Local local) {
            local.cells().named(name);
        } else if (value instanceof Value.InMemory memory) {
            memory.array().named(name);
        }
        return value;
    }

    private @Nullable Value constantOf(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
            return Execution.integer(builder.constant(opcode - Opcodes.ICONST_0));
        } else if (opcode == Opcodes.LCONST_0 || opcode == Opcodes.LCONST_1) {
            return new Value.Scalar(builder.constant(opcode - Opcodes.LCONST_0), true);
        } else if (opcode == Opcodes.BIPUSH || opcode == Opcodes.SIPUSH) {
            return Execution.integer(builder.constant(((IntInsnNode) instruction).operand));
        } else if (instruction instanceof LdcInsnNode ldc) {
            if (ldc.cst instanceof Float || ldc.cst instanceof Double) {
                throw run.floatingPoint();
            } else if (ldc.cst instanceof Number number) {
                return new Value.Scalar(builder.constant(number.longValue()), number instanceof Long);
            }
            return ldc.cst instanceof String text
                    ? new Value.Constant(List.of(), text.intern())
                    : new Value.Unusable("reflection");
        }
        return opcode == Opcodes.ACONST_NULL ? Value.NULL : null;
    }

    private void changeObjects(AbstractInsnNode instruction, State state) {
        String type = instruction instanceof TypeInsnNode typed ? typed.desc : "";
        switch (instruction.getOpcode()) {
            case Opcodes.NEW -> {
                List<Classes.Member> fields = run.classes.lineage(type, builder.origin()).stream()
                        .flatMap(owner -> owner.fields.stream().map(field -> new Classes.Member(owner.name, field)))
                        .filter(member -> (member.field().access & Opcodes.ACC_STATIC) == 0)
                        .toList();
                state.push(run.allocate(state, type, fields, fields.size()));
            }
            case Opcodes.NEWARRAY ->
                state.push(run.arrays.create(
                        state,
                        "[" + PRIMITIVES.charAt(((IntInsnNode) instruction).operand - Opcodes.T_BOOLEAN),
                        run.pop(state)));
            case Opcodes.ANEWARRAY ->
                state.push(run.arrays.create(state, "[" + Type.getObjectType(type), run.pop(state)));
            case Opcodes.MULTIANEWARRAY -> {
                MultiANewArrayInsnNode array = (MultiANewArrayInsnNode) instruction;
                List<Node> lengths = new ArrayList<>();
                IntStream.range(0, array.dims).forEach(dimension -> lengths.add(0, run.pop(state)));
                lengths.forEach(length -> run.giveUpIf(run.reached(state), builder.of(Op.LESS, length, 0)));
                state.push(run.arrays.create(state, array.desc, lengths));
            }
            case Opcodes.ARRAYLENGTH -> {
                Value array = state.pop();
                run.giveUpIf(run.reached(state), run.isNull(array));
                state.push(Execution.integer(run.arrays.lengthOf(array)));
            }
            case Opcodes.CHECKCAST -> {
                Value object = state.stack.get(state.stack.size() - 1);
                run.giveUpIf(
                        run.reached(state),
                        builder.not(builder.or(run.isNull(object), run.calls.isInstance(object, type))));
            }
            case Opcodes.INSTANCEOF -> state.push(Execution.integer(run.calls.isInstance(state.pop(), type)));
            // A session's calls in hardware run one at a time anyway.
            case Opcodes.MONITORENTER, Opcodes.MONITOREXIT -> run.giveUpIf(run.reached(state), run.isNull(state.pop()));
            case Opcodes.INVOKEDYNAMIC ->
                throw run.refusal(
                        "a core cannot make a lambda or join strings",
                        "Call a plain method, and write loops for streams");
            case Opcodes.JSR, Opcodes.RET ->
                throw run.refusal("this bytecode is too old", "Compile it with javac 8 or later");
            default -> throw run.floatingPoint();
        }
    }
}
