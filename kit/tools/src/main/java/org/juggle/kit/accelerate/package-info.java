/** Makes a project around a static method that exists already. */
@NullMarked
package org.juggle.kit.accelerate;

import org.jspecify.annotations.NullMarked;
