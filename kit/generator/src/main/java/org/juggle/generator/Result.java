package org.juggle.generator;

import java.util.concurrent.CompletableFuture;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;

/**
 * What a method gets from the core.
 *
 * @param isFuture whether the method wraps that in a {@link CompletableFuture}
 */
record Result(TypeMirror type, boolean isFuture) {
    static Result of(ExecutableElement method, Types types) {
        if (!(method.getReturnType() instanceof DeclaredType future)
                || !nameOf(future).equals(CompletableFuture.class.getName())
                || future.getTypeArguments().isEmpty()) {
            return new Result(method.getReturnType(), false);
        }
        TypeMirror value = future.getTypeArguments().get(0);
        if (value instanceof DeclaredType boxed && nameOf(boxed).equals(Void.class.getName())) {
            return new Result(types.getNoType(TypeKind.VOID), true);
        }
        try {
            return new Result(types.unboxedType(value), true);
        } catch (IllegalArgumentException isNoBox) {
            return new Result(value, true);
        }
    }

    private static String nameOf(DeclaredType type) {
        return ((TypeElement) type.asElement()).getQualifiedName().toString();
    }

    /** Juggle itself lets such a call wait without a thread, so the driver has the value when it returns. */
    String returning(String statements) {
        String done = "return " + CompletableFuture.class.getName() + ".completedFuture(";
        if (isFuture && type.getKind() == TypeKind.VOID) {
            return statements + "\n        " + done + "null);";
        }
        return isFuture ? statements.replaceFirst("(?s)return (.*);$", done + "$1);") : statements;
    }
}
