/** What an installation has seen of each bitstream: its probation, and whether it is kept out. */
@NullMarked
package org.juggle.extender.standing;

import org.jspecify.annotations.NullMarked;
