/** The JCE provider, for a framework or for a plain JVM. */
@Version("1.0.0")
@NullMarked
package org.juggle.jce;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.versioning.Version;
