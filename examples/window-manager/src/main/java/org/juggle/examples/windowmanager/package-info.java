/** Stands in for a window manager, and moves the focus. */
@NullMarked
package org.juggle.examples.windowmanager;

import org.jspecify.annotations.NullMarked;
