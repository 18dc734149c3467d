/** Calls that run on the board of another process, and the plain values that go there and back. */
@NullMarked
package org.juggle.extender.remote;

import org.jspecify.annotations.NullMarked;
