/** The compiler's dataflow form, and its meaning. A compiled bundle carries a copy of this package for its driver. */
@NullMarked
package org.juggle.compiler.graph;

import org.jspecify.annotations.NullMarked;
