package org.juggle.compiler.driver;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.graph.Element;
import org.juggle.compiler.graph.Graph;
import org.juggle.compiler.graph.Kernel;

/**
 * All that the driver of a compiled service needs to know.
 *
 * @param places the fields that the methods use, which are the session's state
 * @param constants the static fields that went into the core
 */
public record Plan(List<Call> calls, List<Circuit> circuits, List<Place> places, List<Constant> constants)
        implements Serializable {

    /** In a bundle these classes lie in a package of its own, so that two bundles can share a class path. */
    public static final String COMPILER = "org.juggle.compiler.";

    /**
     * A compiled method. Its graph's inputs are the arguments and then the places, and its output is the result.
     *
     * @param result null if that is an array, or there is none
     * @param writes the places that it may change
     */
    public record Call(Graph graph, @Nullable Element result, List<Integer> writes) implements Serializable {}

    /**
     * A kernel of one lane, and how the core has it.
     *
     * @param cycles what a group of {@code lanes} items takes at most, with one round of each open loop
     */
    public record Circuit(Kernel kernel, int lanes, long cycles) implements Serializable {
        /** The fewest items that fill both the lanes and a beat of the stream. */
        public int group() {
            return Math.max(lanes, Long.BYTES / kernel.itemBytes());
        }
    }

    /** A field of the service's object, or of the object in the step before. */
    public record Step(String owner, String field) implements Serializable {}

    /**
     * A field that holds a number, an array or an object.
     *
     * @param objectClass for an object, the class that was compiled
     * @param sameAs for an object, the first place that holds the same one, or -1 for the service's
     */
    public record Place(List<Step> path, @Nullable String objectClass, int sameAs) implements Serializable {}

    /** What a static field held: a boxed number, a string or an array, or else the name of its object's class. */
    public record Constant(List<Step> path, @Nullable Object value) implements Serializable {}

    public byte[] toBytes() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(this);
        }
        return bytes.toByteArray();
    }

    /** The build that wrote it has also put these classes into the bundle, so the two always match. */
    @SuppressWarnings("BanSerializableRead")
    static Plan read(InputStream bytes) throws IOException, ClassNotFoundException {
        String own = Plan.class.getPackageName().replaceFirst("driver$", "");
        ObjectInputStream in = new ObjectInputStream(bytes) {
            @Override
            protected Class<?> resolveClass(ObjectStreamClass written) throws ClassNotFoundException {
                return Class.forName(written.getName().replace(COMPILER, own), false, Plan.class.getClassLoader());
            }
        };
        in.setObjectInputFilter(ObjectInputFilter.Config.createFilter(own + "**;java.lang.*;java.util.*;!*"));
        return (Plan) in.readObject();
    }
}
