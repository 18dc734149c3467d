package org.juggle.system.runtime;

import org.juggle.fixtures.api.ErrorPoints;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.osgi.framework.hooks.weaving.WeavingHook;
import org.osgi.framework.hooks.weaving.WovenClass;

/** Puts {@link ErrorPoints} into the extender's and the board's classes as they are loaded. */
final class ErrorWeaver implements WeavingHook {
    @Override
    public void weave(WovenClass woven) {
        String name = woven.getClassName();
        if (!name.matches("org\\.juggle\\.(extender|board)\\..*") || name.contains(".descriptor.")) {
            return;
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        new ClassReader(woven.getBytes())
                .accept(
                        new ClassVisitor(Opcodes.ASM9, writer) {
                            @Override
                            public MethodVisitor visitMethod(
                                    int access, String method, String descriptor, String signature, String[] thrown) {
                                MethodVisitor code = super.visitMethod(access, method, descriptor, signature, thrown);
                                return method.equals("<clinit>") ? code : withPoints(code, name + "." + method);
                            }
                        },
                        0);
        woven.setBytes(writer.toByteArray());
        woven.getDynamicImports().add(ErrorPoints.class.getPackageName());
    }

    private static MethodVisitor withPoints(MethodVisitor code, String method) {
        return new MethodVisitor(Opcodes.ASM9, code) {
            @Override
            public void visitCode() {
                super.visitCode();
                pass("the start of ");
            }

            @Override
            public void visitInsn(int opcode) {
                if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.RETURN) {
                    pass("the end of ");
                }
                super.visitInsn(opcode);
            }

            private void pass(String where) {
                super.visitLdcInsn(where + method);
                super.visitMethodInsn(
                        Opcodes.INVOKESTATIC,
                        ErrorPoints.class.getName().replace('.', '/'),
                        "pass",
                        "(Ljava/lang/String;)V",
                        false);
            }
        };
    }
}
