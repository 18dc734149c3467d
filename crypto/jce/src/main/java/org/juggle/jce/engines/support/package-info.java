/** What the engines share: ranges of bytes, comparisons, and the JDK's own algorithms. */
@NullMarked
package org.juggle.jce.engines.support;

import org.jspecify.annotations.NullMarked;
