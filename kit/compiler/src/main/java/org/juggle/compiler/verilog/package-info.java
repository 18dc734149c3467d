/** Writes a schedule as Verilog that keeps Java's names and lines. Optimizing its logic is left to synthesis. */
@NullMarked
package org.juggle.compiler.verilog;

import org.jspecify.annotations.NullMarked;
