/** What the option {@code --on} does to a program's calls, and the report of where they ran. */
@NullMarked
package org.juggle.framework.steering;

import org.jspecify.annotations.NullMarked;
