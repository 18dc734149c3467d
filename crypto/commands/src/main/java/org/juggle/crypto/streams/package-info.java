/** A command's data, on its way from a file through a service. */
@NullMarked
package org.juggle.crypto.streams;

import org.jspecify.annotations.NullMarked;
