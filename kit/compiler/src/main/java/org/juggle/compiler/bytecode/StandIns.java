package org.juggle.compiler.bytecode;

import java.lang.invoke.VarHandle;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.driver.ByteView;
import org.juggle.compiler.driver.Fields;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Op;
import org.juggle.compiler.graph.Table;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Does what the few methods of the JDK do that have no bytecode, or that hide their data. */
final class StandIns {
    private final Execution run;
    private final Builder builder;

    StandIns(Execution run) {
        this.run = run;
        this.builder = run.builder;
    }

    /** Returns false if the call is none of them. */
    boolean execute(MethodInsnNode call, List<Value> arguments, State state) {
        Object receiver =
                call.getOpcode() != Opcodes.INVOKESTATIC && arguments.get(0) instanceof Value.Constant constant
                        ? constant.object()
                        : null;
        if (receiver instanceof String text) {
            return onText(text, call, arguments, state);
        } else if (receiver instanceof VarHandle handle) {
            return onView(ByteView.of(handle), call, arguments, state);
        } else if (receiver instanceof Enum<?> constant && (call.name + call.desc).equals("ordinal()I")) {
            state.push(Execution.integer(builder.constant(Fields.ordinalOf(constant))));
            return true;
        }
        return onArray(call, arguments, state);
    }

    private boolean onArray(MethodInsnNode call, List<Value> arguments, State state) {
        if (call.owner.equals("java/lang/System") && call.name.equals("arraycopy")) {
            IntFunction<Node> number = at -> run.numberOf(arguments.get(at));
            run.arrays.copy(
                    state, arguments.get(0), number.apply(1), arguments.get(2), number.apply(3), number.apply(4));
        } else if (call.owner.startsWith("[") && call.name.equals("clone")) {
            Node length = run.arrays.lengthOf(arguments.get(0));
            Value clone = run.arrays.create(state, call.owner, length);
            run.arrays.copy(state, arguments.get(0), builder.constant(0), clone, builder.constant(0), length);
            state.push(clone);
        } else if (call.owner.equals("java/lang/reflect/Array")
                && call.name.equals("getLength")
                && arguments.get(0) instanceof Value.InMemory array) {
            run.giveUpIf(run.reached(state), run.isNull(array));
            state.push(Execution.integer(array.length()));
        } else {
            return false;
        }
        return true;
    }

    private boolean onText(String text, MethodInsnNode call, List<Value> arguments, State state) {
        if (call.name.equals("length")) {
            state.push(Execution.integer(builder.constant(text.length())));
        } else if (call.name.equals("charAt") && !text.isEmpty()) {
            Node index = run.numberOf(arguments.get(1));
            run.giveUpIf(run.reached(state), builder.isBeyond(index, builder.constant(text.length())));
            state.push(Execution.integer(
                    builder.lookup(new Table(text.chars().asLongStream().boxed().toList()), index)));
        } else {
            return false;
        }
        return true;
    }

    private boolean onView(@Nullable ByteView view, MethodInsnNode call, List<Value> arguments, State state) {
        if (view == null) {
            return false;
        }
        String type = Type.getDescriptor(view.element().type);
        boolean gets = (call.name + call.desc).equals("get([BI)" + type);
        if (!gets && !(call.name + call.desc).equals("set([BI" + type + ")V")) {
            return false;
        }
        Node number = gets ? builder.constant(0) : run.numberOf(arguments.get(3));
        for (int at = 0; at < view.element().bytes; at++) {
            Node index = builder.of(Op.ADD, Integer.SIZE, run.numberOf(arguments.get(2)), at);
            if (gets) {
                Value part = run.arrays.load(state, run.reached(state), arguments.get(1), index);
                Node bits = part == null ? builder.constant(0) : builder.of(Op.AND, run.numberOf(part), 0xFF);
                number = builder.of(Op.OR, number, builder.of(Op.SHL, bits, view.shiftOf(at)));
            } else {
                Value part =
                        Execution.integer(builder.narrow(Element.BYTE, builder.of(Op.SHR, number, view.shiftOf(at))));
                run.arrays.store(state, run.reached(state), arguments.get(1), index, part);
            }
        }
        if (gets) {
            state.push(Execution.scalar(builder.narrow(view.element(), number), view.element()));
        }
        return true;
    }
}
