/** What all ciphers share, and the block ciphers in their modes. */
@NullMarked
package org.juggle.jce.engines.cipher;

import org.jspecify.annotations.NullMarked;
