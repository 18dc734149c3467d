package org.juggle.crypto.options;

import java.util.concurrent.Callable;

/** A command whose arguments {@link OpensslParser} reads. */
public interface OpensslCommand extends Callable<Integer> {
    /** Takes an option that is an algorithm's name, in lower case and without its dash. Returns false if it is none. */
    boolean takeAlgorithm(String name);

    /** Takes an argument that belongs to no option. */
    void takeOperand(String operand);
}
