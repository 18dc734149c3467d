/** Reads board files. {@code docs/board-files.md} gives their format. */
@NullMarked
package org.juggle.board.file;

import org.jspecify.annotations.NullMarked;
