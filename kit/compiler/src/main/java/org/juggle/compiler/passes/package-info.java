/** Passes, each of which copies a graph into a better one with the same meaning. */
@NullMarked
package org.juggle.compiler.passes;

import org.jspecify.annotations.NullMarked;
