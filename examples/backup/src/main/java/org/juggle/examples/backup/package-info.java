/** An application that encrypts a backup with DES, for an old archive format. */
@NullMarked
package org.juggle.examples.backup;

import org.jspecify.annotations.NullMarked;
