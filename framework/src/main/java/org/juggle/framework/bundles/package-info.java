/** How Juggle's own parts ask a framework for more of the distribution. */
@NullMarked
package org.juggle.framework.bundles;

import org.jspecify.annotations.NullMarked;
