/** An application that filters music. */
@NullMarked
package org.juggle.examples.musicplayer;

import org.jspecify.annotations.NullMarked;
