package org.juggle.extender.proxy;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.juggle.board.BoardRegion;
import org.juggle.comodule.CoreId;
import org.juggle.comodule.Region;
import org.juggle.extender.descriptor.DescriptorException;
import org.juggle.extender.descriptor.Named;
import org.juggle.extender.descriptor.ServiceDescriptor;

/** The Java class or the driver class of a service: how to make one, and move its state. */
public final class Implementation {
    private static final MethodType TAKES_REGION = MethodType.methodType(Object.class, Region.class);

    private record State(Class<?> type, MethodHandle exporter, MethodHandle importer) {}

    private final Class<?> type;
    private final MethodHandle constructor;
    private final boolean takesRegion;
    private final @Nullable State state;
    private final BoardRegion.@Nullable Identity core;

    private Implementation(
            Class<?> type, Named name, MethodHandle constructor, ServiceDescriptor.@Nullable StateMethods methods)
            throws DescriptorException {
        this.type = type;
        this.constructor = constructor.asType(TAKES_REGION);
        this.takesRegion = Stream.of(type.getConstructors())
                .anyMatch(any -> Arrays.equals(any.getParameterTypes(), new Class<?>[] {Region.class}));
        this.state = methods == null ? null : findState(type, methods);
        CoreId id = type.getAnnotation(CoreId.class);
        if (id != null && !id.value().matches("[ -~]{4}")) {
            throw name.error("the @CoreId of " + name.name() + " must be four ASCII characters");
        }
        this.core = id == null
                ? null
                : new BoardRegion.Identity(
                        ByteBuffer.wrap(id.value().getBytes(US_ASCII)).getInt(), id.version());
    }

    static Implementation ofJava(Class<?> type, Named name, ServiceDescriptor.@Nullable StateMethods state)
            throws DescriptorException {
        return new Implementation(type, name, plainConstructor(type, name, "without arguments"), state);
    }

    /** A driver without a Region parameter is one that reaches its core by itself, as the paper's do. */
    static Implementation ofDriver(Class<?> type, Named name, ServiceDescriptor.@Nullable StateMethods state)
            throws DescriptorException {
        MethodHandle constructor;
        try {
            constructor = MethodHandles.publicLookup().unreflectConstructor(type.getConstructor(Region.class));
        } catch (ReflectiveOperationException e) {
            constructor = plainConstructor(type, name, "that takes an " + Region.class.getName());
        }
        return new Implementation(type, name, constructor, state);
    }

    private static MethodHandle plainConstructor(Class<?> type, Named name, String wanted) throws DescriptorException {
        try {
            return MethodHandles.dropArguments(
                    MethodHandles.publicLookup().unreflectConstructor(type.getConstructor()), 0, Region.class);
        } catch (ReflectiveOperationException e) {
            throw name.error(name.name() + " needs a public constructor " + wanted);
        }
    }

    private static State findState(Class<?> type, ServiceDescriptor.StateMethods names) throws DescriptorException {
        Method exporter = findMethod(type, names.exporter());
        Class<?> stateType = exporter.getReturnType();
        if (stateType == void.class) {
            throw names.exporter().error(type.getName() + "." + exporter.getName() + " must return the state");
        }
        Method importer = findMethod(type, names.importer(), stateType);
        try {
            MethodHandles.Lookup lookup = MethodHandles.publicLookup();
            return new State(
                    stateType,
                    lookup.unreflect(exporter).asType(MethodType.methodType(Object.class, Object.class)),
                    lookup.unreflect(importer).asType(MethodType.methodType(void.class, Object.class, Object.class)));
        } catch (IllegalAccessException e) {
            throw names.exporter()
                    .error("the state methods of " + type.getName() + " must be declared in a public class");
        }
    }

    private static Method findMethod(Class<?> type, Named name, Class<?>... parameters) throws DescriptorException {
        return Stream.of(type.getMethods())
                .filter(method -> method.getName().equals(name.name()) && !Modifier.isStatic(method.getModifiers()))
                .filter(method -> Arrays.equals(method.getParameterTypes(), parameters))
                .min(Comparator.comparing(Method::isBridge))
                .orElseThrow(() -> name.error(type.getName() + " needs a public method " + name.name()
                        + Stream.of(parameters).map(Class::getSimpleName).collect(joining(", ", "(", ")"))));
    }

    /** What a driver's {@link CoreId} says, if it has one. */
    public Optional<BoardRegion.Identity> core() {
        return Optional.ofNullable(core);
    }

    public Class<?> type() {
        return type;
    }

    /** Whether Juggle sees what a driver does with its core. */
    public boolean takesRegion() {
        return takesRegion;
    }

    Class<?> stateType() {
        return requireNonNull(state).type;
    }

    /** Makes an instance. A Java class takes no region. */
    public Object create(@Nullable Region region) throws Throwable {
        return (Object) constructor.invokeExact(region);
    }

    public @Nullable Object exportState(Object instance) throws Throwable {
        return (Object) requireNonNull(state).exporter.invokeExact(instance);
    }

    public void importState(Object instance, @Nullable Object exported) throws Throwable {
        requireNonNull(state).importer.invokeExact(instance, exported);
    }
}
