package org.juggle.compiler.bytecode;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.juggle.compiler.driver.Plan;
import org.juggle.compiler.graph.Node;

/** What a local variable, a field or a place on the stack holds while a method runs on symbols. */
sealed interface Value {
    Value NULL = new Null();
    Value UNSET = new Unusable("a variable whose value depends on the way there");

    /** A number. Every type but {@code long} is an {@code int} here, as in the JVM. */
    record Scalar(Node node, boolean isLong) implements Value {}

    /** Two longs that the next instruction branches on. */
    record Comparison(Node left, Node right) implements Value {}

    /** No object. */
    record Null() implements Value {}

    /** An object, or an array of fixed length, whose cells become wires and registers. */
    record Local(Allocation cells) implements Value {}

    /**
     * An array that stays in the JVM's memory.
     *
     * @param place the field that it is in, or -1 for an argument or a new array
     */
    record InMemory(Node array, String descriptor, Node length, int place) implements Value {}

    /** The service's object, or one that it holds. The specimen is that of a new service. */
    record Held(List<Plan.Step> path, Object specimen) implements Value {}

    /** What a static field or the constant pool leads to. */
    record Constant(List<Plan.Step> path, Object object) implements Value {
        // Arrays have no equality of their own, and other objects' may be anything.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Constant constant && constant.object == object;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(object);
        }
    }

    /** One of two references. */
    record Choice(Node condition, Value then, Value otherwise) implements Value {}

    /** Harms nothing until it is used. */
    record Unusable(String what) implements Value {}
}
