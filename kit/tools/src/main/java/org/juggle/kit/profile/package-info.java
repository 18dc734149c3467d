/** Finds the methods that are worth accelerating. */
@NullMarked
package org.juggle.kit.profile;

import org.jspecify.annotations.NullMarked;
