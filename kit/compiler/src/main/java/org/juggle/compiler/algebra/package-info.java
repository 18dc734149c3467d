/** Makes nodes, each in its simplest form and with what is known of its value. */
@NullMarked
package org.juggle.compiler.algebra;

import org.jspecify.annotations.NullMarked;
