/** The commands of {@code bin/juggle}. */
@NullMarked
package org.juggle.cli;

import org.jspecify.annotations.NullMarked;
