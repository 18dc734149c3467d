package org.juggle.extender.proxy;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.comodule.SelfTest;
import org.juggle.comodule.Vouching;
import org.juggle.extender.descriptor.DescriptorException;
import org.juggle.extender.descriptor.Named;
import org.juggle.extender.descriptor.ServiceDescriptor;

/** A service's classes, checked against its descriptor. Thread-safe. */
public final class ServiceType {
    private final List<Class<?>> interfaces = new ArrayList<>();
    private final boolean repeatable;
    private final @Nullable Implementation java;
    private final Implementation driver;
    private final List<MethodPlan> methods;
    private final boolean exportsState;
    private @Nullable Glue glue;

    public ServiceType(ServiceDescriptor descriptor, ClassSource classes) throws DescriptorException {
        try {
            for (Named name : descriptor.interfaces()) {
                Class<?> type = load(name, classes);
                if (!type.isInterface() || type.isSealed()) {
                    throw name.error(name.name() + " is a class or is sealed; a service needs a plain interface");
                }
                interfaces.add(type);
            }
            Named javaName = descriptor.javaClass();
            ServiceDescriptor.StateMethods state = descriptor.stateMethods();
            java = javaName == null ? null : Implementation.ofJava(implementer(javaName, classes), javaName, state);
            driver = Implementation.ofDriver(implementer(descriptor.driver(), classes), descriptor.driver(), state);
            if (java != null && state != null && !java.stateType().equals(driver.stateType())) {
                throw state.exporter()
                        .error("the Java class exports " + java.stateType().getSimpleName() + " and the driver "
                                + driver.stateType().getSimpleName() + "; they must agree");
            }
            exportsState = state != null;
            repeatable = descriptor.repeatable() && java != null;
            methods =
                    new MethodPlanner(descriptor, interfaces, java == null ? null : java.type(), driver.type()).plan();
        } catch (LinkageError e) {
            throw descriptor.error(
                    "a class that the service needs cannot be loaded (" + e + "); check the bundle's Import-Package");
        }
    }

    private static Class<?> load(Named name, ClassSource classes) throws DescriptorException {
        Class<?> type;
        try {
            type = classes.load(name.name());
        } catch (ClassNotFoundException e) {
            throw name.error("there is no class " + name.name()
                    + "; check its spelling, and that the bundle holds it or imports its package");
        } catch (LinkageError e) {
            throw name.error(name.name() + " cannot be loaded (" + e + "); check the bundle's Import-Package");
        }
        if (!Modifier.isPublic(type.getModifiers())) {
            throw name.error(name.name() + " must be public");
        }
        return type;
    }

    private Class<?> implementer(Named name, ClassSource classes) throws DescriptorException {
        Class<?> type = load(name, classes);
        for (Class<?> serviceInterface : interfaces) {
            if (!serviceInterface.isAssignableFrom(type)) {
                throw name.error(name.name() + " does not implement " + serviceInterface.getName()
                        + "; add it to the class, or correct the interface attribute");
            }
        }
        if (Modifier.isAbstract(type.getModifiers())) {
            throw name.error(name.name() + " is abstract; name a class that can be instantiated");
        }
        return type;
    }

    public List<Class<?>> interfaces() {
        return Collections.unmodifiableList(interfaces);
    }

    /** Whether a proxy is of this type. */
    boolean isSupertype(Class<?> type) {
        return interfaces.stream().anyMatch(type::isAssignableFrom);
    }

    /** Whether its calls may be run again on copies, and there is a Java class to do it. */
    public boolean isRepeatable() {
        return repeatable;
    }

    /** Null for a hardware-only service. */
    public @Nullable Implementation java() {
        return java;
    }

    public Implementation driver() {
        return driver;
    }

    public boolean hasSelfTest() {
        return SelfTest.class.isAssignableFrom(driver.type());
    }

    /** Whether the driver has known answers of its own for after each call. */
    public boolean vouchesItself() {
        return Vouching.class.isAssignableFrom(driver.type());
    }

    /** By their index. */
    public List<MethodPlan> methods() {
        return methods;
    }

    public boolean exportsState() {
        return exportsState;
    }

    /** Generated at the first session, so that a service that nobody uses costs little. */
    public synchronized Glue glue() {
        if (glue == null) {
            glue = ProxyLoader.define(this);
        }
        return glue;
    }
}
