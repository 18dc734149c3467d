/** Boards driven through the C library. */
@NullMarked
package org.juggle.board.impl;

import org.jspecify.annotations.NullMarked;
