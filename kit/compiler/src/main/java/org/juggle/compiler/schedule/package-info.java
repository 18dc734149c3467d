/** How wide each wire is, and in which cycle each operation happens. */
@NullMarked
package org.juggle.compiler.schedule;

import org.jspecify.annotations.NullMarked;
