/** Sessions from a framework's extender. */
@NullMarked
package org.juggle.jce.osgi;

import org.jspecify.annotations.NullMarked;
