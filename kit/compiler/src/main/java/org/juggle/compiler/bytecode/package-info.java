/**
 * From bytecode to a graph. A method is run on symbols: calls are inlined, branches become selections, and a loop is
 * unrolled for as long as its test is constant.
 */
@NullMarked
package org.juggle.compiler.bytecode;

import org.jspecify.annotations.NullMarked;
