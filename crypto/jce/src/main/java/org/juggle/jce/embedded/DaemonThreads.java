package org.juggle.jce.embedded;

import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.osgi.framework.hooks.weaving.WeavingHook;
import org.osgi.framework.hooks.weaving.WovenClass;

/**
 * Lets the program exit while it is watched. Jetty and Gogo set their threads to be no daemons, and have no switch
 * against that, so those calls are rewritten as classes load.
 */
final class DaemonThreads implements WeavingHook {
    @Override
    public void weave(WovenClass woven) {
        String name = woven.getClassName();
        if (name.startsWith("org.eclipse.jetty.util.thread.")
                || name.startsWith("org.apache.felix.gogo.runtime.ThreadUtils")) {
            Calls.rewrite(woven, SetDaemon::new);
        }
    }

    private static final class SetDaemon extends MethodVisitor {
        SetDaemon(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            if (owner.equals("java/lang/Thread") && name.equals("setDaemon")) {
                super.visitInsn(Opcodes.POP);
                super.visitInsn(Opcodes.ICONST_1);
            }
            super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
        }
    }
}
