package org.juggle.generator;

import javax.lang.model.element.Element;

/** Something wrong in an author's declaration, which the compiler shows at its line. */
final class Mistake extends Exception {
    private static final long serialVersionUID = 1L;

    final transient Element where;

    Mistake(Element where, String message) {
        super(message);
        this.where = where;
    }

    static void unless(boolean fine, Element where, String message) throws Mistake {
        if (!fine) {
            throw new Mistake(where, message);
        }
    }
}
