/** OpenSSL's names, passwords and key derivations. */
@NullMarked
package org.juggle.cli.openssl;

import org.jspecify.annotations.NullMarked;
