/** OpenSSL's names, passwords and key derivations. */
@NullMarked
package org.juggle.crypto.options;

import org.jspecify.annotations.NullMarked;
