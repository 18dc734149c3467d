package org.juggle.compiler.project;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;
import org.juggle.comodule.Undoable;
import org.juggle.compiler.Compilation;
import org.juggle.compiler.driver.CompiledDriver;
import org.juggle.compiler.driver.Plan;
import org.juggle.compiler.driver.Program;
import org.juggle.compiler.verilog.CoreModule;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.MethodNode;

/** Writes a service's driver, and gives its Java class the two methods through which the state moves. */
final class DriverClass {
    static final String EXPORT = "exportCoreState";
    static final String IMPORT = "importCoreState";

    private static final Type BASE = Type.getType(CompiledDriver.class);
    private static final Type PROGRAM = Type.getType(Program.class);
    private static final Type STATE = Type.getType(Object[].class);
    private static final Type OBJECT = Type.getType(Object.class);

    private final MarkedClass marked;
    private final Type driver;

    DriverClass(MarkedClass marked) {
        this.marked = marked;
        this.driver = Type.getObjectType(marked.driverName().replace('.', '/'));
    }

    private static GeneratorAdapter method(
            ClassVisitor into, int access, String name, Type result, Type... parameters) {
        return new GeneratorAdapter(
                access, new org.objectweb.asm.commons.Method(name, result, parameters), null, null, into);
    }

    private static void call(
            GeneratorAdapter code, int opcode, Type owner, String name, Type result, Type... parameters) {
        code.visitMethodInsn(
                opcode, owner.getInternalName(), name, Type.getMethodDescriptor(result, parameters), false);
    }

    private static void end(GeneratorAdapter code) {
        code.returnValue();
        code.endMethod();
    }

    /** It leaves out the methods that are not marked, so Juggle keeps those in Java. */
    byte[] write(Compilation compilation) {
        ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.visit(
                Opcodes.V17,
                Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SUPER,
                driver.getInternalName(),
                null,
                BASE.getInternalName(),
                new String[] {marked.service().name});
        AnnotationVisitor id = type.visitAnnotation(Type.getDescriptor(CoreId.class), true);
        id.visit("value", CoreModule.ID);
        id.visit("version", compilation.version());
        id.visitEnd();
        type.visitField(Opcodes.ACC_STATIC | Opcodes.ACC_FINAL, "PROGRAM", PROGRAM.getDescriptor(), null, null)
                .visitEnd();

        GeneratorAdapter initializer = method(type, Opcodes.ACC_STATIC, "<clinit>", Type.VOID_TYPE);
        initializer.push(driver);
        call(initializer, Opcodes.INVOKESTATIC, PROGRAM, "of", PROGRAM, Type.getType(Class.class));
        initializer.putStatic(driver, "PROGRAM", PROGRAM);
        end(initializer);

        GeneratorAdapter constructor =
                method(type, Opcodes.ACC_PUBLIC, "<init>", Type.VOID_TYPE, Type.getType(Region.class));
        constructor.loadThis();
        constructor.loadArgs();
        constructor.getStatic(driver, "PROGRAM", PROGRAM);
        call(constructor, Opcodes.INVOKESPECIAL, BASE, "<init>", Type.VOID_TYPE, Type.getType(Region.class), PROGRAM);
        end(constructor);

        IntStream.range(0, marked.methods().size()).forEach(number -> writeCall(type, number));
        nameOwners(type, compilation.plan());
        return type.toByteArray();
    }

    private void writeCall(ClassWriter type, int number) {
        MethodNode method = marked.methods().get(number).method;
        Type result = Type.getReturnType(method.desc);
        GeneratorAdapter code =
                method(type, Opcodes.ACC_PUBLIC, method.name, result, Type.getArgumentTypes(method.desc));
        // A region's journal takes buffers, and there is none of booleans.
        if (!method.desc.contains("[Z")) {
            code.visitAnnotation(Type.getDescriptor(Undoable.class), true).visitEnd();
        }
        code.loadThis();
        code.push(number);
        code.loadArgArray();
        call(code, Opcodes.INVOKEVIRTUAL, BASE, "callCore", OBJECT, Type.INT_TYPE, STATE);
        code.unbox(result);
        end(code);
    }

    /** The plan names these classes only as text. Code that names them makes the bundle import their packages. */
    private static void nameOwners(ClassWriter type, Plan plan) {
        GeneratorAdapter code = method(
                type, Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC, "imports", Type.VOID_TYPE);
        for (Plan.Constant constant : plan.constants()) {
            code.push(Type.getObjectType(constant.path().get(0).owner().replace('.', '/')));
            code.pop();
        }
        end(code);
    }

    /** The Java class, with the two methods if the service has state, and without those of an earlier build. */
    byte[] complete(byte[] javaClass, boolean hasState) {
        ClassReader reader = new ClassReader(javaClass);
        ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, type) {
                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        return name.equals(EXPORT) || name.equals(IMPORT)
                                ? null
                                : super.visitMethod(access, name, descriptor, signature, exceptions);
                    }
                },
                0);
        if (hasState) {
            GeneratorAdapter export = method(type, Opcodes.ACC_PUBLIC, EXPORT, STATE);
            export.getStatic(driver, "PROGRAM", PROGRAM);
            export.loadThis();
            call(export, Opcodes.INVOKEVIRTUAL, PROGRAM, "save", STATE, OBJECT);
            end(export);
            GeneratorAdapter restore = method(type, Opcodes.ACC_PUBLIC, IMPORT, Type.VOID_TYPE, STATE);
            restore.getStatic(driver, "PROGRAM", PROGRAM);
            restore.loadThis();
            restore.loadArgs();
            call(restore, Opcodes.INVOKEVIRTUAL, PROGRAM, "restore", Type.VOID_TYPE, OBJECT, STATE);
            end(restore);
        }
        return type.toByteArray();
    }
}
