package org.juggle.jce.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.osgi.framework.hooks.weaving.WeavingHook;
import org.osgi.framework.hooks.weaving.WovenClass;

/**
 * Keeps the bundles away from the program's logging. The first request for a logger fixes the JVM's {@code LogManager}
 * for good, and the program may choose its own at any time. So their requests are rewritten as classes load.
 */
final class LogDiversion implements WeavingHook {

    private static final String GET_LOGGER = "getLogger";
    private static final String GET_SYSTEM_LOGGER = "(Ljava/lang/String;)Ljava/lang/System$Logger;";

    @Override
    public void weave(WovenClass woven) {
        if (new String(woven.getBytes(), ISO_8859_1).contains(GET_SYSTEM_LOGGER)) {
            Calls.rewrite(woven, LoggerCalls::new);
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
            } else {
                super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
            }
        }
    }
}
