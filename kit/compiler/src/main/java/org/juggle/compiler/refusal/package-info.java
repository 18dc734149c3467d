/** How any step says that a method cannot become a core. */
@NullMarked
package org.juggle.compiler.refusal;

import org.jspecify.annotations.NullMarked;
