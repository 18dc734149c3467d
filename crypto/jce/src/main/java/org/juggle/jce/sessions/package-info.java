/** How the provider reaches the accelerated services, with or without a framework around it. */
@NullMarked
package org.juggle.jce.sessions;

import org.jspecify.annotations.NullMarked;
