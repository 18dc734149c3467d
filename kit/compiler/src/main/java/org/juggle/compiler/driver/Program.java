package org.juggle.compiler.driver;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A plan, bound to the classes that it was made from. All sessions of a service share it. */
public final class Program {
    final Plan plan;
    final Fields fields;
    final List<Registers> registers;

    public Program(Plan plan, ClassLoader loader) throws ReflectiveOperationException {
        this.plan = plan;
        this.fields = new Fields(plan, loader);
        this.registers = plan.circuits().stream()
                .map(circuit -> Registers.of(circuit.kernel()))
                .toList();
    }

    /** Reads the plan that lies beside a generated driver. */
    public static Program of(Class<?> driver) throws IOException, ReflectiveOperationException {
        String name = "/" + driver.getName().replace('.', '/') + ".plan";
        try (InputStream bytes = requireNonNull(driver.getResourceAsStream(name), name)) {
            return new Program(Plan.read(bytes), driver.getClassLoader());
        }
    }

    public @Nullable Object[] save(Object service) {
        return fields.save(service);
    }

    public void restore(Object service, @Nullable Object[] state) throws IllegalAccessException {
        fields.restore(service, state);
    }
}
