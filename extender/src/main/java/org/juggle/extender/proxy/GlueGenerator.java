package org.juggle.extender.proxy;

import static org.juggle.extender.proxy.Bytecode.OBJECT;
import static org.juggle.extender.proxy.Bytecode.ROUTER;

import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.commons.TableSwitchGenerator;

/** Generates a service's {@link Glue}. */
record GlueGenerator(ServiceType service, Type proxyType) {
    byte[] generate() {
        ClassWriter writer =
                Bytecode.beginClass(Type.getObjectType(proxyType.getInternalName() + "Glue"), List.of(Glue.class));
        Bytecode.returnAndEnd(Bytecode.beginConstructor(writer, Method.getMethod("void <init>()")));
        generateNewProxy(writer);
        generateInvoke(writer);
        return writer.toByteArray();
    }

    private void generateNewProxy(ClassWriter writer) {
        GeneratorAdapter code =
                Bytecode.beginMethod(writer, new Method("newProxy", OBJECT, new Type[] {ROUTER, OBJECT}), 0);
        code.newInstance(proxyType);
        code.dup();
        code.loadArgs();
        code.checkCast(serviceType());
        code.invokeConstructor(proxyType, ProxyGenerator.constructor(serviceType()));
        Bytecode.returnAndEnd(code);
    }

    private void generateInvoke(ClassWriter writer) {
        GeneratorAdapter code =
                Bytecode.beginMethod(writer, Method.getMethod("Object invoke(Object, int, Object[])"), 0);
        code.loadArg(1);
        code.tableSwitch(IntStream.range(0, service.methods().size()).toArray(), new TableSwitchGenerator() {
            @Override
            public void generateCase(int index, Label end) {
                invoke(code, service.methods().get(index));
            }

            @Override
            public void generateDefault() {
                code.throwException(Type.getType(IllegalArgumentException.class), "no method has that index");
            }
        });
        code.endMethod();
    }

    private static void invoke(GeneratorAdapter code, MethodPlan plan) {
        Method method = Method.getMethod(plan.method());
        code.loadArg(0);
        code.checkCast(Type.getType(plan.owner()));
        Class<?>[] parameters = plan.method().getParameterTypes();
        for (int i = 0; i < parameters.length; i++) {
            code.loadArg(2);
            code.push(i);
            code.arrayLoad(OBJECT);
            Casts.emit(code, parameters[i]);
        }
        code.invokeInterface(Type.getType(plan.owner()), method);
        code.valueOf(method.getReturnType());
        if (plan.isAsynchronous()) {
            code.invokeStatic(ROUTER, Method.getMethod("Object valueOf(Object)"));
        }
        code.returnValue();
    }

    private Type serviceType() {
        return Type.getType(service.interfaces().get(0));
    }
}
