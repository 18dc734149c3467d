/** The list of algorithms. Each subpackage has the engines of one kind. */
@NullMarked
package org.juggle.jce.engines;

import org.jspecify.annotations.NullMarked;
