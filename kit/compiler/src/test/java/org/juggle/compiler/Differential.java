package org.juggle.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.juggle.comodule.Declined;
import org.juggle.compiler.bytecode.Classes;
import org.juggle.compiler.bytecode.Code;
import org.juggle.compiler.driver.CompiledDriver;
import org.juggle.compiler.driver.Engine;
import org.juggle.compiler.driver.KernelModel;
import org.juggle.compiler.driver.Plan;
import org.juggle.compiler.driver.Program;
import org.juggle.compiler.graph.Kernel;
import org.juggle.compiler.graph.Origin;
import org.objectweb.asm.Type;

/**
 * Makes the same calls of a class in the JVM, in the compiler's form after each pass, and on the simulated core. Each
 * must give the same result, arguments and fields, or decline.
 */
final class Differential implements AutoCloseable {
    private static final String THE_CORE = "the core";

    final Compilation compilation;
    private final List<Method> methods;
    private final Object reference;
    private final List<Side> sides = new ArrayList<>();
    private final SimulatedCore core;
    /** Of the last call. */
    private final Set<String> decliners = new TreeSet<>();
    /** Of the calls that Java ran without an exception. */
    private int calls;

    private int declined;

    private record Side(String name, Object java, Program program, CompiledDriver driver) {}

    /** Compiles the public methods but those named {@code set}. With no folder, it simulates nothing. */
    Differential(Class<?> type, Target target, Path folder) throws Exception {
        methods = compiledMethodsOf(type);
        reference = type.getConstructor().newInstance();
        compilation = compile(type, target);
        Plan plan = compilation.plan();
        for (Map.Entry<String, List<Plan.Call>> form : compilation.forms().entrySet()) {
            List<Plan.Circuit> circuits = form.getKey().equals("offloading") ? plan.circuits() : List.of();
            add(form.getKey(), new Plan(form.getValue(), circuits, plan.places(), plan.constants()), Design::kernel);
        }
        for (String pass : compilation.designs().stream()
                .flatMap(design -> design.forms().keySet().stream())
                .distinct()
                .toList()) {
            add(pass, plan, design -> design.forms().getOrDefault(pass, design.kernel()));
        }
        core = folder == null ? null : new SimulatedCore(compilation, folder);
        if (core != null) {
            Program program = new Program(plan, type.getClassLoader());
            new CompiledDriver(core, program).selfTest();
            assertThat(core.read(0xFFFC)).isEqualTo(compilation.version());
            sides.add(new Side(
                    THE_CORE, type.getConstructor().newInstance(), program, new CompiledDriver(core, program)));
        }
    }

    private static List<Method> compiledMethodsOf(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers())
                        && !method.getName().equals("set"))
                .sorted(Comparator.comparing(Method::toString))
                .toList();
    }

    static Compilation compile(Class<?> type, Target target) throws Exception {
        Classes classes = new Classes(type.getClassLoader());
        List<Code> codes = compiledMethodsOf(type).stream()
                .map(method -> classes.method(
                        Type.getInternalName(type), method.getName(), Type.getMethodDescriptor(method), Origin.NOWHERE))
                .toList();
        return Compiler.compile("tested", classes, type.getConstructor().newInstance(), codes, target);
    }

    private void add(String pass, Plan plan, Function<Design, Kernel> form) throws Exception {
        Engine model = new Engine() {
            @Override
            public void run(Job job, ByteBuffer items, ByteBuffer results) {
                ByteBuffer copy = ByteBuffer.allocate(items.remaining())
                        .put(items.slice())
                        .flip()
                        .order(items.order());
                new KernelModel(form.apply(compilation.designs().get(job.kernel())), (node, value) -> {
                            if (!node.range.contains(value)) {
                                throw new AssertionError(
                                        "after " + pass + ", " + node + " is " + value + " beyond " + node.range);
                            }
                        })
                        .run(job, copy, results);
            }

            @Override
            public void keep(Buffer part) {}
        };
        Program program = new Program(plan, reference.getClass().getClassLoader());
        sides.add(new Side(
                pass,
                reference.getClass().getConstructor().newInstance(),
                program,
                new CompiledDriver(model, program)));
    }

    /** Returns Java's result, or what it throws. */
    Object call(String name, Object... arguments) throws Exception {
        Method method = Stream.of(reference.getClass().getMethods())
                .filter(each -> each.getName().equals(name) && each.getParameterCount() == arguments.length)
                .findFirst()
                .orElseThrow();
        Object[] expectedArguments = copyOf(arguments);
        Object expected = inJava(method, reference, expectedArguments);
        calls += expected instanceof Class<?> || !methods.contains(method) ? 0 : 1;
        decliners.clear();
        for (Side side : sides) {
            Object[] own = copyOf(arguments);
            Object result = methods.contains(method)
                    ? onSide(side, method, arguments, own, expected)
                    : inJava(method, side.java, own);
            String wanted =
                    Arrays.deepToString(new Object[] {expected, expectedArguments, side.program.save(reference)});
            String got = Arrays.deepToString(new Object[] {result, own, side.program.save(side.java)});
            if (!wanted.equals(got)) {
                throw new AssertionError(side.name + ": " + name + Arrays.deepToString(arguments) + "\n gives " + got
                        + "\n and Java " + wanted);
            }
        }
        // Declining is always right, but no pass over a kernel has a reason for it.
        decliners.removeAll(List.of("translation", "narrowing", THE_CORE));
        if (!decliners.isEmpty() && !decliners.contains("offloading")) {
            throw new AssertionError(decliners + " declined " + name + Arrays.deepToString(arguments));
        }
        return expected;
    }

    private Object onSide(Side side, Method method, Object[] arguments, Object[] own, Object expected)
            throws Exception {
        boolean isTheCore = side.name.equals(THE_CORE);
        side.driver.importCoreState(side.program.save(side.java));
        boolean isDeclined = false;
        try {
            Object result = side.driver.callCore(methods.indexOf(method), own);
            side.program.restore(side.java, side.driver.exportCoreState());
            return result;
        } catch (Declined e) {
            isDeclined = true;
            decliners.add(side.name);
            declined += side == sides.get(sides.size() - 1) && !(expected instanceof Class<?>) ? 1 : 0;
        } finally {
            if (isTheCore) {
                core.endCall(isDeclined);
            }
        }
        // On the core, the driver's journal must have put the arguments back.
        if (!isTheCore || Stream.of(own).anyMatch(boolean[].class::isInstance)) {
            System.arraycopy(copyOf(arguments), 0, own, 0, own.length);
        }
        return inJava(method, side.java, own);
    }

    private static Object inJava(Method method, Object target, Object[] arguments) throws IllegalAccessException {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            return e.getCause().getClass();
        }
    }

    /** An array that is given twice has one copy. */
    private static Object[] copyOf(Object[] arguments) {
        Map<Object, Object> copies = new IdentityHashMap<>();
        return Stream.of(arguments)
                .map(argument -> argument == null || !argument.getClass().isArray()
                        ? argument
                        : copies.computeIfAbsent(argument, array -> {
                            Object copy =
                                    Array.newInstance(array.getClass().getComponentType(), Array.getLength(array));
                            System.arraycopy(array, 0, copy, 0, Array.getLength(array));
                            return copy;
                        }))
                .toArray();
    }

    /** The calls that Java ran without an exception, and the last side ran itself. */
    int accepted() {
        return calls - declined;
    }

    int declined() {
        return declined;
    }

    @Override
    public void close() {
        if (core != null) {
            core.close();
        }
    }
}
