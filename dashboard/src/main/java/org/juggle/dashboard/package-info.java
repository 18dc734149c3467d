/** The web page, its JSON API and the metrics, as one servlet on the OSGi whiteboard. */
@NullMarked
package org.juggle.dashboard;

import org.jspecify.annotations.NullMarked;
