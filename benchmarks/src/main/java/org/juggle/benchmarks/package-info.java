/** What {@code juggle bench} measures. */
@NullMarked
package org.juggle.benchmarks;

import org.jspecify.annotations.NullMarked;
