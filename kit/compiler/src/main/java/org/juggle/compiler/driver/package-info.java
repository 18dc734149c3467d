/**
 * The driver of a compiled core. It follows a {@link org.juggle.compiler.driver.Plan} that the build has made. Each
 * compiled bundle carries its own copy of this package, so Juggle's runtime knows nothing of it.
 */
@NullMarked
package org.juggle.compiler.driver;

import org.jspecify.annotations.NullMarked;
