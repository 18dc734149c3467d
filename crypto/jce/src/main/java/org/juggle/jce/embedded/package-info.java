/** The framework of a program that has none. Only its own class loader loads this package. */
@NullMarked
package org.juggle.jce.embedded;

import org.jspecify.annotations.NullMarked;
