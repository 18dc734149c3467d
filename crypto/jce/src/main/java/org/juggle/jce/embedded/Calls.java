package org.juggle.jce.embedded;

import java.util.function.UnaryOperator;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.osgi.framework.hooks.weaving.WovenClass;

/** Rewrites the calls that a bundle's class makes. */
final class Calls {
    private Calls() {}

    /** The change must keep the stack's depth and the branches as they are. */
    static void rewrite(WovenClass woven, UnaryOperator<MethodVisitor> change) {
        ClassWriter writer = new ClassWriter(0);
        ClassVisitor methods = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                return change.apply(super.visitMethod(access, name, descriptor, signature, exceptions));
            }
        };
        new ClassReader(woven.getBytes()).accept(methods, 0);
        woven.setBytes(writer.toByteArray());
    }
}
