/** Juggle as one dependency of an ordinary Java program; start at {@link Juggle}. */
@NullMarked
@Version("1.0.0")
package org.juggle;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
