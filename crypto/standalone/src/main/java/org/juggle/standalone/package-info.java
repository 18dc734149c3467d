/** The ciphers and hashes in a form that OSGi Remote Services can export. */
@NullMarked
package org.juggle.standalone;

import org.jspecify.annotations.NullMarked;
