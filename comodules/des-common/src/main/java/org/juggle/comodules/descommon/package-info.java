/** What DES and Triple-DES share, on both sides. */
@NullMarked
package org.juggle.comodules.descommon;

import org.jspecify.annotations.NullMarked;
