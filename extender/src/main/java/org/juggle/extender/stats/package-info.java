/** Counts and times calls. */
@NullMarked
package org.juggle.extender.stats;

import org.jspecify.annotations.NullMarked;
