/** Serves the OpenSSL provider, whose C sources are in this module too. {@code protocol.h} has their side. */
@NullMarked
package org.juggle.openssl;

import org.jspecify.annotations.NullMarked;
