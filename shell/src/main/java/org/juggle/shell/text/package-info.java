/** Tables and figures for a terminal. */
@NullMarked
package org.juggle.shell.text;

import org.jspecify.annotations.NullMarked;
