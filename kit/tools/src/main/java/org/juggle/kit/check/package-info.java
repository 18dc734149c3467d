/** Compares a co-module's hardware with its Java, knowing only its interface. */
@NullMarked
package org.juggle.kit.check;

import org.jspecify.annotations.NullMarked;
