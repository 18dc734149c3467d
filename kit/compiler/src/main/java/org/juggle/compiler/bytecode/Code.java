package org.juggle.compiler.bytecode;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.refusal.Refusal;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodNode;

/** A method's bytecode, with the lines and names of its source. */
public final class Code {
    public final ClassNode owner;
    public final MethodNode method;
    private final int[] lines;
    private @Nullable ControlFlow flow;

    Code(ClassNode owner, MethodNode method) {
        this.owner = owner;
        this.method = method;
        this.lines = new int[method.instructions.size()];
        int line = 0;
        for (int at = 0; at < lines.length; at++) {
            line = get(at) instanceof LineNumberNode number ? number.line : line;
            lines[at] = line;
        }
    }

    /** Whether it has any of these modifiers. */
    public boolean has(int access) {
        return (method.access & access) != 0;
    }

    AbstractInsnNode get(int at) {
        return method.instructions.get(at);
    }

    int indexOf(LabelNode label) {
        return method.instructions.indexOf(label);
    }

    ControlFlow flow(Origin caller) {
        if (lines.length == 0) {
            throw new Refusal(caller, label() + " is native or abstract", "Call a method that is written in Java");
        }
        flow = flow != null ? flow : new ControlFlow(this, caller);
        return flow;
    }

    public String label() {
        return owner.name.substring(owner.name.lastIndexOf('/') + 1) + "." + method.name;
    }

    Origin originAt(int at, @Nullable Origin caller) {
        String folder = owner.name.substring(0, owner.name.lastIndexOf('/') + 1);
        String file = owner.sourceFile != null ? folder + owner.sourceFile : owner.name + ".class";
        return new Origin(label(), file, at < lines.length ? lines[at] : 0, caller);
    }

    /** Its first line. */
    public Origin origin() {
        return originAt(
                IntStream.range(0, lines.length)
                        .filter(at -> lines[at] != 0)
                        .findFirst()
                        .orElse(0),
                null);
    }

    /** Of the local variable that an instruction sets, or of a parameter for 0. Empty if the class file has none. */
    public String nameOf(int slot, int at) {
        for (LocalVariableNode local :
                Objects.requireNonNullElse(method.localVariables, List.<LocalVariableNode>of())) {
            if (local.index == slot && indexOf(local.start) <= at + 1 && at < indexOf(local.end)) {
                return local.name;
            }
        }
        return "";
    }
}
