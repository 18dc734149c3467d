/** Streams files through a cipher. */
@NullMarked
package org.juggle.cli.files;

import org.jspecify.annotations.NullMarked;
