/** What a run is asked for, by options or by system properties. */
@NullMarked
package org.juggle.framework.settings;

import org.jspecify.annotations.NullMarked;
