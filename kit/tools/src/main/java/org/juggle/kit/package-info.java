/** The JUnit 5 extension for a co-module's own tests; start at {@link JuggleTest}. */
@NullMarked
@Version("1.0.0")
package org.juggle.kit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
