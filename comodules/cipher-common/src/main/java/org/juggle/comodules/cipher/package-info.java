/** What the block ciphers share: the services' rules, around an engine in Java or a core. */
@NullMarked
package org.juggle.comodules.cipher;

import org.jspecify.annotations.NullMarked;
