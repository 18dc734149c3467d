/** Checks a service's classes against its descriptor, and generates its proxy. */
@NullMarked
package org.juggle.extender.proxy;

import org.jspecify.annotations.NullMarked;
