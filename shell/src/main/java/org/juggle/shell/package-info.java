/** Commands in the scope {@code juggle}. */
@NullMarked
package org.juggle.shell;

import org.jspecify.annotations.NullMarked;
