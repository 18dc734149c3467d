/** The command {@code demo}. */
@NullMarked
package org.juggle.crypto.demo;

import org.jspecify.annotations.NullMarked;
