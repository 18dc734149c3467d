package org.juggle.compiler.bytecode;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.algebra.Builder;
import org.juggle.compiler.graph.Node;
import org.juggle.compiler.graph.Origin;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Inlines calls. */
final class Calls {
    private final Execution run;

    Calls(Execution run) {
        this.run = run;
    }

    /** Returns the state after it, or null if it always throws. */
    @Nullable
    State execute(MethodInsnNode call, State state, Choices.Site site) {
        Origin origin = run.builder.origin();
        boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
        List<Value> top = state.stack.subList(
                state.stack.size() - Type.getArgumentTypes(call.desc).length - (isStatic ? 0 : 1), state.stack.size());
        List<Value> arguments = new ArrayList<>(top);
        top.clear();
        if (!isStatic && !call.owner.startsWith("[")) {
            Value receiver = run.dereference(arguments.get(0), run.reached(state));
            if (receiver == null) {
                return null;
            }
            arguments.set(0, receiver);
        }
        if (new StandIns(run).execute(call, arguments, state)) {
            return state;
        }
        Code code = isStatic || call.getOpcode() == Opcodes.INVOKESPECIAL
                ? run.classes.named(call, origin)
                : run.classes.target(classOf(arguments.get(0)), call, origin);
        if (code == site.code() || run.callers.stream().anyMatch(caller -> caller.code() == code)) {
            throw run.refusal(code.label() + " calls itself, and a core has no stack", "Write the recursion as a loop");
        }
        run.callers.add(site);
        State after = new Activation(run, code, origin).call(state, arguments);
        run.callers.remove(run.callers.size() - 1);
        return after;
    }

    /** Its internal name, or an array's descriptor. */
    String classOf(Value object) {
        if (object instanceof Value.Held held) {
            return Type.getInternalName(held.specimen().getClass());
        } else if (object instanceof Value.Constant constant) {
            return Type.getInternalName(constant.object().getClass());
        }
        return run.arrays.descriptorOf(object);
    }

    /** Whether an object is of a type, where a cast or {@code instanceof} asks. */
    Node isInstance(Value object, String type) {
        Builder builder = run.builder;
        if (object instanceof Value.Choice choice) {
            return builder.select(
                    choice.condition(), isInstance(choice.then(), type), isInstance(choice.otherwise(), type));
        } else if (object instanceof Value.Null || object instanceof Value.Unusable) {
            return builder.not(run.isNull(object));
        }
        String own = classOf(object);
        boolean isOne = own.startsWith("[")
                ? type.equals(own) || type.equals("java/lang/Object")
                : run.classes.supertypes(own, builder.origin()).stream().anyMatch(each -> each.name.equals(type));
        if (!isOne && own.startsWith("[") && type.length() > 2) {
            throw run.refusal("a core cannot take an array for a " + type.replace('/', '.'), "Keep its own type");
        }
        return isOne ? builder.not(run.isNull(object)) : builder.constant(0);
    }
}
