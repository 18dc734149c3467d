/** The commands for a co-module's author. */
@NullMarked
package org.juggle.cli.author;

import org.jspecify.annotations.NullMarked;
