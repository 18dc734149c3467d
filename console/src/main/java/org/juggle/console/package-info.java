/** What every command tells its user with: failures, the log and the terminal. */
@NullMarked
package org.juggle.console;

import org.jspecify.annotations.NullMarked;
