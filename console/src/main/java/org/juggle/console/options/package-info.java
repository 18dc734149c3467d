/** The options that choose a board, and what is run on it. */
@NullMarked
package org.juggle.console.options;

import org.jspecify.annotations.NullMarked;
