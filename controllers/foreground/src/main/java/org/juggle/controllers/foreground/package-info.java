/** The controller that gives the hardware to the focused application. */
@NullMarked
package org.juggle.controllers.foreground;

import org.jspecify.annotations.NullMarked;
