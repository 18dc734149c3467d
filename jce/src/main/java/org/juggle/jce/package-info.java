/** The JCE provider, for a framework or for a plain JVM. */
@NullMarked
package org.juggle.jce;

import org.jspecify.annotations.NullMarked;
