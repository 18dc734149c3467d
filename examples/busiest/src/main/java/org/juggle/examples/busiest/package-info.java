/** The smallest useful controller. */
@NullMarked
package org.juggle.examples.busiest;

import org.jspecify.annotations.NullMarked;
