/** One board for many processes: this Juggle as its owner, and as the guest of another. */
@NullMarked
package org.juggle.extender.sharing;

import org.jspecify.annotations.NullMarked;
