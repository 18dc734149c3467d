/** What {@code juggle soak} runs. */
@NullMarked
package org.juggle.benchmarks.soak;

import org.jspecify.annotations.NullMarked;
