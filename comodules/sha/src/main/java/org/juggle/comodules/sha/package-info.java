/** SHA-1 and SHA-2, in Java and as drivers. */
@NullMarked
package org.juggle.comodules.sha;

import org.jspecify.annotations.NullMarked;
