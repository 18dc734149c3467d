package org.juggle.jce.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.osgi.framework.hooks.weaving.WeavingHook;
import org.osgi.framework.hooks.weaving.WovenClass;

/**
 * Keeps the bundles away from the program's logging. The first request for a logger fixes the JVM's {@code LogManager}
 * for good, and the program may choose its own at any time. BouncyCastle asks for loggers and has no switch against
 * that, so the calls are rewritten as classes load.
 */
final class LogDiversion implements WeavingHook {
    private static final String LIBRARY_LOGGER = "java/util/logging/Logger";
    private static final String GET_LOGGER = "getLogger";
    private static final String GET_SYSTEM_LOGGER = "(Ljava/lang/String;)Ljava/lang/System$Logger;";

    @Override
    public void weave(WovenClass woven) {
        String text = new String(woven.getBytes(), ISO_8859_1);
        if (!text.contains(LIBRARY_LOGGER) && !text.contains(GET_SYSTEM_LOGGER)) {
            return;
        }
        Calls.rewrite(woven, LoggerCalls::new);
        if (text.contains(GET_SYSTEM_LOGGER)) {
            woven.getDynamicImports().add(StandardErrorLog.class.getPackageName());
        }
    }

    private static final class LoggerCalls extends MethodVisitor {
        LoggerCalls(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            if (owner.equals("java/lang/System") && name.equals(GET_LOGGER) && descriptor.equals(GET_SYSTEM_LOGGER)) {
                super.visitMethodInsn(opcode, Type.getInternalName(StandardErrorLog.class), name, descriptor, false);
            } else if (owner.equals(LIBRARY_LOGGER) && opcode != Opcodes.INVOKESPECIAL) {
                leaveOut(descriptor, opcode != Opcodes.INVOKESTATIC);
            } else {
                super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
            }
        }

        /** The libraries log only their own debugging. Every argument of a logger's methods takes one slot. */
        private void leaveOut(String descriptor, boolean hasReceiver) {
            for (int slots = Type.getArgumentCount(descriptor) + (hasReceiver ? 1 : 0); slots > 0; slots--) {
                super.visitInsn(Opcodes.POP);
            }
            Type result = Type.getReturnType(descriptor);
            if (!result.equals(Type.VOID_TYPE)) {
                super.visitInsn(result.equals(Type.BOOLEAN_TYPE) ? Opcodes.ICONST_0 : Opcodes.ACONST_NULL);
            }
        }
    }
}
