package org.juggle.extender.proxy;

import static java.util.stream.Collectors.joining;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.Undoable;
import org.juggle.comodule.values.Values;
import org.juggle.extender.descriptor.DescriptorException;
import org.juggle.extender.descriptor.Named;
import org.juggle.extender.descriptor.ServiceDescriptor;
import org.juggle.extender.descriptor.Spelling;

/** Decides how the proxy treats each method of a service's interfaces. */
record MethodPlanner(
        ServiceDescriptor descriptor,
        List<Class<?>> interfaces,
        @Nullable Class<?> javaClass,
        Class<?> driverClass) {
    List<MethodPlan> plan() throws DescriptorException {
        List<Method> methods = methodsToOverride();
        for (ServiceDescriptor.Replay replay : descriptor.replayedSetters()) {
            checkSetter(replay.method(), named(replay.method(), methods));
        }
        for (Map.Entry<Named, Integer> size : descriptor.sizeArguments().entrySet()) {
            checkSizeArgument(size.getKey(), size.getValue(), named(size.getKey(), methods));
        }
        List<MethodPlan> plans = new ArrayList<>();
        for (Method method : methods) {
            plans.add(new MethodPlan(
                    plans.size(),
                    ownerOf(method),
                    method,
                    label(method, methods),
                    role(method),
                    sizeArguments(method),
                    isUndoable(method)));
        }
        return List.copyOf(plans);
    }

    /**
     * A default method that the deciding class inherits is left to run on the proxy: the calls that it
     * makes are then routed, recorded and retried one by one.
     */
    private List<Method> methodsToOverride() {
        Map<String, Method> bySignature = new TreeMap<>();
        for (Method method : interfaces.stream()
                .flatMap(type -> Stream.of(type.getMethods()))
                .toList()) {
            boolean wanted = method.isDefault()
                    ? !method.isBridge() && overrides(javaClass != null ? javaClass : driverClass, method)
                    : Modifier.isAbstract(method.getModifiers());
            // The proxy has equals, hashCode and toString of its own, unless only a driver can answer them.
            if (wanted && (!declares(Object.class, method) || (javaClass == null && overrides(driverClass, method)))) {
                MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                bySignature.putIfAbsent(method.getName() + type.toMethodDescriptorString(), method);
            }
        }
        return List.copyOf(bySignature.values());
    }

    private static boolean declares(Class<?> type, Method method) {
        return Stream.of(type.getMethods())
                .anyMatch(own -> own.getName().equals(method.getName())
                        && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
    }

    private Class<?> ownerOf(Method method) {
        return interfaces.stream()
                .filter(method.getDeclaringClass()::isAssignableFrom)
                .findFirst()
                .orElseThrow();
    }

    private List<Class<?>> parametersOf(Method method) {
        return TypeArguments.parametersOf(method, interfaces);
    }

    private boolean overrides(Class<?> type, Method method) {
        try {
            Class<?> declarer =
                    type.getMethod(method.getName(), method.getParameterTypes()).getDeclaringClass();
            return interfaces.stream().noneMatch(declarer::isAssignableFrom);
        } catch (NoSuchMethodException e) {
            return false;
        }
    }

    private MethodPlan.Role role(Method method) {
        for (ServiceDescriptor.Replay replay : descriptor.replayedSetters()) {
            if (replay.method().name().equals(method.getName())) {
                return replay.keepsLatest() ? MethodPlan.Role.REPLACING_SETTER : MethodPlan.Role.SETTER;
            }
        }
        if (javaClass != null && !overrides(driverClass, method)) {
            return MethodPlan.Role.JAVA_ONLY;
        }
        return canOnlyChangeState(method) ? MethodPlan.Role.SETTER : MethodPlan.Role.ROUTED;
    }

    /** Such a method is a setter even if the descriptor leaves it out, or the two sides' states would part. */
    private boolean canOnlyChangeState(Method method) {
        return descriptor.repeatable()
                && descriptor.stateMethods() == null
                && method.getReturnType() == void.class
                && parametersOf(method).stream().allMatch(Values::isImmutableType);
    }

    private boolean isUndoable(Method method) {
        return driverClass.isAnnotationPresent(Undoable.class)
                || Stream.of(driverClass.getMethods())
                        .filter(own -> own.getName().equals(method.getName()))
                        .filter(own -> Arrays.equals(own.getParameterTypes(), method.getParameterTypes()))
                        .anyMatch(own -> own.isAnnotationPresent(Undoable.class));
    }

    private List<Integer> sizeArguments(Method method) {
        for (Map.Entry<Named, Integer> size : descriptor.sizeArguments().entrySet()) {
            if (size.getKey().name().equals(method.getName()) && givesSize(method, size.getValue())) {
                return List.of(size.getValue() - 1);
            }
        }
        List<Class<?>> parameters = parametersOf(method);
        return IntStream.range(0, parameters.size())
                .filter(i -> CallSizes.isSized(parameters.get(i)))
                .boxed()
                .toList();
    }

    private boolean givesSize(Method method, int argument) {
        if (argument < 1 || argument > method.getParameterCount()) {
            return false;
        }
        Class<?> type = parametersOf(method).get(argument - 1);
        return type == int.class || type == long.class || CallSizes.isSized(type);
    }

    /** The shortest form that no other method shares. */
    private static String label(Method method, List<Method> all) {
        List<Function<Method, String>> forms = List.of(
                Method::getName,
                any -> signature(any, Class::getSimpleName),
                any -> signature(any, Class::getTypeName));
        for (Function<Method, String> form : forms) {
            if (all.stream()
                            .filter(other -> other.getName().equals(method.getName()))
                            .map(form)
                            .filter(form.apply(method)::equals)
                            .count()
                    == 1) {
                return form.apply(method);
            }
        }
        return signature(method, Class::getTypeName) + ":"
                + method.getReturnType().getTypeName();
    }

    private static String signature(Method method, Function<Class<?>, String> typeName) {
        return method.getName()
                + Stream.of(method.getParameterTypes()).map(typeName).collect(joining(",", "(", ")"));
    }

    private List<Method> named(Named name, List<Method> methods) throws DescriptorException {
        List<Method> found = methods.stream()
                .filter(method -> method.getName().equals(name.name()))
                .toList();
        if (found.isEmpty()) {
            List<String> names =
                    methods.stream().map(Method::getName).distinct().toList();
            throw name.error("the service implements no method " + name.name() + " of "
                    + interfaces.stream().map(Class::getName).collect(joining(" or "))
                    + Spelling.suggest(name.name(), names, "; it has " + String.join(", ", names)));
        }
        return found;
    }

    private void checkSetter(Named name, List<Method> overloads) throws DescriptorException {
        for (Method setter : overloads) {
            for (Class<?> parameter : parametersOf(setter)) {
                if (!Values.canCopy(parameter)) {
                    throw name.error(name.name() + " cannot be replayed, as a " + parameter.getSimpleName()
                            + " cannot be copied; use <export> and <import>");
                }
            }
        }
    }

    private void checkSizeArgument(Named name, int argument, List<Method> overloads) throws DescriptorException {
        if (overloads.stream().noneMatch(method -> givesSize(method, argument))) {
            throw name.error("argument " + argument + " of " + name.name()
                    + " must be an int, a long, an array or a buffer; arguments count from 1");
        }
    }
}
