package org.juggle.compiler.bytecode;

import java.lang.reflect.InaccessibleObjectException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.driver.Fields;
import org.juggle.compiler.driver.Plan;
import org.juggle.compiler.graph.Origin;
import org.juggle.compiler.refusal.Refusal;
import org.objectweb.asm.Type;

/**
 * The fields that a service's compiled methods use. A new object of its class serves as a specimen, which shows the
 * class of each object that it holds and the length of each array. The driver checks that a real one agrees.
 */
public final class Session {
    final Classes classes;
    final @Nullable Object specimen;
    private final List<Plan.Place> places = new ArrayList<>();
    private final IdentityHashMap<Object, Integer> objects = new IdentityHashMap<>();
    private final Map<List<Plan.Step>, Plan.Constant> constants = new LinkedHashMap<>();

    /** The specimen is null if only static methods are compiled. */
    public Session(Classes classes, @Nullable Object specimen) {
        this.classes = classes;
        this.specimen = specimen;
        objects.put(specimen, -1);
    }

    public List<Plan.Place> places() {
        return List.copyOf(places);
    }

    public List<Plan.Constant> constants() {
        return List.copyOf(constants.values());
    }

    /** Of a number or an array. */
    int placeOf(List<Plan.Step> path) {
        return add(new Plan.Place(path, null, 0));
    }

    private int add(Plan.Place place) {
        if (!places.contains(place)) {
            places.add(place);
        }
        return places.indexOf(place);
    }

    /** An object that two paths lead to goes by the first. */
    Value.Held hold(List<Plan.Step> path, Object object) {
        int first = objects.computeIfAbsent(object, unseen -> places.size());
        add(new Plan.Place(path, object.getClass().getName(), first));
        return new Value.Held(first < 0 ? List.of() : places.get(first).path(), object);
    }

    @Nullable
    Object constantAt(List<Plan.Step> path, Origin user) {
        Object value = read(path, user);

        if (value instanceof Object[] && !isTable(value)) {
            throw new Refusal(user, "a core cannot use an array of objects", "Keep the numbers in arrays of their own");
        }
        constants.computeIfAbsent(path, first -> new Plan.Constant(path, copyOf(Fields.essenceOf(value))));
        return value;
    }

    private static @Nullable Object copyOf(@Nullable Object value) {
        Object copy = value != null && value.getClass().isArray() ? Fields.copyOf(value) : value;
        if (copy instanceof Object[] rows) {
            Arrays.setAll(rows, at -> copyOf(rows[at]));
        }
        return copy;
    }

    private static boolean isTable(Object array) {
        return Type.getType(array.getClass()).getElementType().getSort() != Type.OBJECT;
    }

    /** From the specimen, or from a static field, whose class is initialized for that. */
    @Nullable
    Object read(List<Plan.Step> path, Origin user) {
        Plan.Step last = path.get(path.size() - 1);
        try {
            return Fields.read(specimen, Fields.resolve(path, classes.loader()));
        } catch (InaccessibleObjectException e) {
            throw new Refusal(
                    user,
                    "the field " + last.field() + " of " + last.owner() + " is the JDK's own",
                    "Use plain numbers and arrays in place of this class");
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new Refusal(
                    user,
                    "reading " + last.owner() + "." + last.field() + " failed with "
                            + (e.getCause() != null ? e.getCause() : e),
                    "See that its class can be loaded and initialized by this JDK");
        }
    }
}
