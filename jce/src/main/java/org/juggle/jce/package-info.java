/** The JCE provider. */
@NullMarked
package org.juggle.jce;

import org.jspecify.annotations.NullMarked;
