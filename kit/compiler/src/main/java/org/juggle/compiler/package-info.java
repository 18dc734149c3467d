/** Compiles Java methods to a core. {@link org.juggle.compiler.Compiler} shows the steps in their order. */
@NullMarked
package org.juggle.compiler;

import org.jspecify.annotations.NullMarked;
