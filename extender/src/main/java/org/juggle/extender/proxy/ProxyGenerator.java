package org.juggle.extender.proxy;

import static org.juggle.extender.proxy.Bytecode.OBJECT;
import static org.juggle.extender.proxy.Bytecode.ROUTER;

import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Generates a service's proxy class. A routed method becomes this, which on the Java path allocates
 * nothing and passes exceptions on untouched:
 *
 * <pre>{@code
 * long size = CallSizes.of(data);
 * if (router.enterJavaQuickly(INDEX, size)) return java.method(data);
 * if (router.wantsHardware(INDEX, size)) {
 *     Object boxed = router.callHardware(INDEX, size, new Object[] {data});
 *     if (boxed != Router.IN_JAVA) return (int) boxed;
 * }
 * long start = router.enterJava(INDEX, size);
 * int result = java.method(data);
 * if (start != 0) router.leaveTimedJava(INDEX, size, start);
 * return result;
 * }</pre>
 */
final class ProxyGenerator {
    private static final Method ENTER_QUICKLY = Method.getMethod("boolean enterJavaQuickly(int, long)");
    private static final Method WANTS_HARDWARE = Method.getMethod("boolean wantsHardware(int, long)");
    private static final Method CALL_HARDWARE = Method.getMethod("Object callHardware(int, long, Object[])");
    private static final Method CALL_SETTER = Method.getMethod("Object callSetter(int, Object[])");
    private static final Method BRING_STATE = Method.getMethod("void bringStateToJava()");
    private static final Method ENTER_JAVA = Method.getMethod("long enterJava(int, long)");
    private static final Method LEAVE_TIMED_JAVA = Method.getMethod("void leaveTimedJava(int, long, long)");
    private static final Method SWAP = Method.getMethod("Object swap(Object, Object, Object)");

    private final ServiceType service;
    private final Type serviceType;
    private final Type type;

    ProxyGenerator(ServiceType service) {
        this.service = service;
        this.serviceType = Type.getType(service.interfaces().get(0));
        this.type = Type.getObjectType(
                "org/juggle/generated/" + service.interfaces().get(0).getSimpleName() + "Proxy");
    }

    static Method constructor(Type serviceType) {
        return new Method("<init>", Type.VOID_TYPE, new Type[] {ROUTER, serviceType});
    }

    Type type() {
        return type;
    }

    byte[] generate() {
        ClassWriter writer = Bytecode.beginClass(type, service.interfaces());
        GeneratorAdapter code = Bytecode.beginConstructor(writer, constructor(serviceType));
        initializeField(writer, code, 0, "router", ROUTER);
        initializeField(writer, code, 1, "java", serviceType);
        Bytecode.returnAndEnd(code);

        service.methods().forEach(plan -> generateMethod(writer, plan));
        new ObjectMethods(service, type, writer).generate();
        return writer.toByteArray();
    }

    private void initializeField(ClassWriter writer, GeneratorAdapter code, int argument, String name, Type fieldType) {
        writer.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, name, fieldType.getDescriptor(), null, null);
        code.loadThis();
        code.loadArg(argument);
        code.putField(type, name, fieldType);
    }

    private void generateMethod(ClassWriter writer, MethodPlan plan) {
        // The proxy's monitor orders a session's changes of state.
        boolean ordered = service.exportsState() || plan.role().isSetter();
        int access = (ordered ? Opcodes.ACC_SYNCHRONIZED : 0) | (plan.method().isVarArgs() ? Opcodes.ACC_VARARGS : 0);
        GeneratorAdapter code = new GeneratorAdapter(
                Opcodes.ACC_PUBLIC | access,
                Method.getMethod(plan.method()),
                null,
                Stream.of(plan.method().getExceptionTypes()).map(Type::getType).toArray(Type[]::new),
                writer);
        if (plan.role().isSetter()) {
            loadRouter(code);
            code.push(plan.index());
            code.loadArgArray();
            code.invokeVirtual(ROUTER, CALL_SETTER);
            returnUnboxed(code, plan);
        } else if (service.java() == null) {
            callHardware(code, plan, computeSize(code, plan));
            returnUnboxed(code, plan);
        } else {
            int size = computeSize(code, plan);
            tryQuickly(code, plan, size);
            if (plan.role() == MethodPlan.Role.ROUTED) {
                tryHardware(code, plan, size);
            }
            callJava(code, plan, size);
        }
        code.endMethod();
    }

    private static int computeSize(GeneratorAdapter code, MethodPlan plan) {
        code.push(0L);
        for (int argument : plan.sizeArguments()) {
            Class<?> parameter = plan.method().getParameterTypes()[argument];
            code.loadArg(argument);
            if (parameter == int.class) {
                code.cast(Type.INT_TYPE, Type.LONG_TYPE);
            }
            code.invokeStatic(
                    Type.getType(CallSizes.class),
                    Method.getMethod(parameter.isPrimitive() ? "long of(long)" : "long of(Object)"));
            code.math(GeneratorAdapter.ADD, Type.LONG_TYPE);
        }
        int size = code.newLocal(Type.LONG_TYPE);
        code.storeLocal(size);
        return size;
    }

    private void tryQuickly(GeneratorAdapter code, MethodPlan plan, int size) {
        Label slowly = code.newLabel();
        loadCall(code, plan, size);
        code.invokeVirtual(ROUTER, ENTER_QUICKLY);
        code.ifZCmp(GeneratorAdapter.EQ, slowly);
        invokeJavaObject(code, plan);
        returnJavaResult(code, plan);
        code.mark(slowly);
    }

    private void tryHardware(GeneratorAdapter code, MethodPlan plan, int size) {
        Label leftToJava = code.newLabel();
        Label inJava = code.newLabel();
        loadCall(code, plan, size);
        code.invokeVirtual(ROUTER, WANTS_HARDWARE);
        code.ifZCmp(GeneratorAdapter.EQ, inJava);
        callHardware(code, plan, size);
        code.dup();
        code.getStatic(ROUTER, "IN_JAVA", OBJECT);
        code.ifCmp(OBJECT, GeneratorAdapter.EQ, leftToJava);
        returnUnboxed(code, plan);
        code.mark(leftToJava);
        code.pop();
        code.mark(inJava);
    }

    private void callHardware(GeneratorAdapter code, MethodPlan plan, int size) {
        loadCall(code, plan, size);
        code.loadArgArray();
        code.invokeVirtual(ROUTER, CALL_HARDWARE);
    }

    private void callJava(GeneratorAdapter code, MethodPlan plan, int size) {
        int start = code.newLocal(Type.LONG_TYPE);
        loadCall(code, plan, size);
        code.invokeVirtual(ROUTER, ENTER_JAVA);
        code.storeLocal(start);

        invokeJavaObject(code, plan);

        Label untimed = code.newLabel();
        code.loadLocal(start);
        code.push(0L);
        code.ifCmp(Type.LONG_TYPE, GeneratorAdapter.EQ, untimed);
        loadCall(code, plan, size);
        code.loadLocal(start);
        code.invokeVirtual(ROUTER, LEAVE_TIMED_JAVA);
        code.mark(untimed);
        returnJavaResult(code, plan);
    }

    private void invokeJavaObject(GeneratorAdapter code, MethodPlan plan) {
        if (service.exportsState()) {
            loadRouter(code);
            code.invokeVirtual(ROUTER, BRING_STATE);
        }
        loadJavaObject(code);
        Class<?>[] parameters = plan.method().getParameterTypes();
        for (int at = 0; at < parameters.length; at++) {
            code.loadArg(at);
            // Such a type is Object or an interface, and the verifier wants a cast for neither.
            if (service.isSupertype(parameters[at])) {
                code.loadThis();
                loadJavaObject(code);
                code.invokeStatic(ROUTER, SWAP);
            }
        }
        code.invokeInterface(Type.getType(plan.owner()), Method.getMethod(plan.method()));
    }

    private void returnJavaResult(GeneratorAdapter code, MethodPlan plan) {
        if (service.isSupertype(plan.method().getReturnType())) {
            returnProxyInPlaceOfJavaObject(code);
        }
        code.returnValue();
    }

    /** Calls made on a fluent method's result must not get past the proxy. */
    private void returnProxyInPlaceOfJavaObject(GeneratorAdapter code) {
        Label another = code.newLabel();
        code.dup();
        loadJavaObject(code);
        code.ifCmp(OBJECT, GeneratorAdapter.NE, another);
        code.loadThis();
        code.returnValue();
        code.mark(another);
    }

    private static void returnUnboxed(GeneratorAdapter code, MethodPlan plan) {
        Casts.emit(code, plan.method().getReturnType());
        code.returnValue();
    }

    /** What each question to the router starts with. */
    private void loadCall(GeneratorAdapter code, MethodPlan plan, int size) {
        loadRouter(code);
        code.push(plan.index());
        code.loadLocal(size);
    }

    private void loadRouter(GeneratorAdapter code) {
        code.loadThis();
        code.getField(type, "router", ROUTER);
    }

    private void loadJavaObject(GeneratorAdapter code) {
        code.loadThis();
        code.getField(type, "java", serviceType);
    }
}
