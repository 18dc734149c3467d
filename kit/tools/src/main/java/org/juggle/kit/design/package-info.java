/** {@code juggle board}: from Vivado's description of a block design to a board file and an overlay. */
@NullMarked
package org.juggle.kit.design;

import org.jspecify.annotations.NullMarked;
