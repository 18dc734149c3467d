/** The commands {@code enc}, {@code dgst} and {@code java}. */
@NullMarked
package org.juggle.crypto.commands;

import org.jspecify.annotations.NullMarked;
