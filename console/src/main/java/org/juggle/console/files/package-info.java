/** Streams files through a cipher. */
@NullMarked
package org.juggle.console.files;

import org.jspecify.annotations.NullMarked;
