/** Who may load hardware. */
@NullMarked
package org.juggle.extender.trust;

import org.jspecify.annotations.NullMarked;
