package org.juggle.extender.proxy;

import static java.util.stream.Collectors.joining;

import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.extender.descriptor.DescriptorException;
import org.juggle.extender.descriptor.Named;
import org.juggle.extender.descriptor.ServiceDescriptor;
import org.juggle.extender.descriptor.Spelling;

/** Decides how the proxy treats each method of a service's interface. */
record MethodPlanner(
        ServiceDescriptor descriptor,
        Class<?> serviceInterface,
        @Nullable Class<?> javaClass,
        Class<?> driverClass) {
    List<MethodPlan> plan() throws DescriptorException {
        List<Method> methods = methodsToOverride();
        for (Named name : descriptor.replayedSetters()) {
            checkSetter(name, named(name, methods));
        }
        for (Map.Entry<Named, Integer> size : descriptor.sizeArguments().entrySet()) {
            checkSizeArgument(size.getKey(), size.getValue(), named(size.getKey(), methods));
        }
        List<MethodPlan> plans = new ArrayList<>();
        for (Method method : methods) {
            plans.add(
                    new MethodPlan(plans.size(), method, label(method, methods), role(method), sizeArguments(method)));
        }
        return List.copyOf(plans);
    }

    /**
     * A default method that the deciding class inherits is left to run on the proxy: the calls that it
     * makes are then routed, recorded and retried one by one.
     */
    private List<Method> methodsToOverride() {
        Map<String, Method> bySignature = new TreeMap<>();
        for (Method method : serviceInterface.getMethods()) {
            boolean wanted = method.isDefault()
                    ? !method.isBridge() && overrides(javaClass != null ? javaClass : driverClass, method)
                    : Modifier.isAbstract(method.getModifiers());
            if (wanted) {
                MethodType type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
                bySignature.putIfAbsent(method.getName() + type.toMethodDescriptorString(), method);
            }
        }
        return List.copyOf(bySignature.values());
    }

    private boolean overrides(Class<?> type, Method method) {
        try {
            Class<?> declarer =
                    type.getMethod(method.getName(), method.getParameterTypes()).getDeclaringClass();
            return !declarer.isAssignableFrom(serviceInterface);
        } catch (NoSuchMethodException e) {
            return false;
        }
    }

    private MethodPlan.Role role(Method method) {
        if (descriptor.replayedSetters().stream()
                .anyMatch(setter -> setter.name().equals(method.getName()))) {
            return MethodPlan.Role.SETTER;
        }
        return javaClass == null || overrides(driverClass, method) ? MethodPlan.Role.ROUTED : MethodPlan.Role.JAVA_ONLY;
    }

    private List<Integer> sizeArguments(Method method) {
        for (Map.Entry<Named, Integer> size : descriptor.sizeArguments().entrySet()) {
            if (size.getKey().name().equals(method.getName()) && givesSize(method, size.getValue())) {
                return List.of(size.getValue() - 1);
            }
        }
        Class<?>[] parameters = method.getParameterTypes();
        return IntStream.range(0, parameters.length)
                .filter(i -> CallSizes.isSized(parameters[i]))
                .boxed()
                .toList();
    }

    private static boolean givesSize(Method method, int argument) {
        if (argument < 1 || argument > method.getParameterCount()) {
            return false;
        }
        Class<?> type = method.getParameterTypes()[argument - 1];
        return type == int.class || type == long.class || CallSizes.isSized(type);
    }

    private static String label(Method method, List<Method> all) {
        boolean overloaded = all.stream()
                        .filter(other -> other.getName().equals(method.getName()))
                        .count()
                > 1;
        String parameters =
                Stream.of(method.getParameterTypes()).map(Class::getSimpleName).collect(joining(",", "(", ")"));
        return method.getName() + (overloaded ? parameters : "");
    }

    private List<Method> named(Named name, List<Method> methods) throws DescriptorException {
        List<Method> found = methods.stream()
                .filter(method -> method.getName().equals(name.name()))
                .toList();
        if (found.isEmpty()) {
            List<String> names =
                    methods.stream().map(Method::getName).distinct().toList();
            throw name.error("the service implements no method " + name.name() + " of " + serviceInterface.getName()
                    + Spelling.suggest(name.name(), names, "; it has " + String.join(", ", names)));
        }
        return found;
    }

    private static void checkSetter(Named name, List<Method> overloads) throws DescriptorException {
        for (Method setter : overloads) {
            for (Class<?> parameter : setter.getParameterTypes()) {
                if (!SetterArguments.canCopy(parameter)) {
                    throw name.error(name.name() + " cannot be replayed, as a " + parameter.getSimpleName()
                            + " cannot be copied; use <export> and <import>");
                }
            }
        }
    }

    private static void checkSizeArgument(Named name, int argument, List<Method> overloads) throws DescriptorException {
        if (overloads.stream().noneMatch(method -> givesSize(method, argument))) {
            throw name.error("argument " + argument + " of " + name.name()
                    + " must be an int, a long, an array or a buffer; arguments count from 1");
        }
    }
}
