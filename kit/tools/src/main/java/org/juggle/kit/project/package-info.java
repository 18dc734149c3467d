/** Makes and builds an author's project. */
@NullMarked
package org.juggle.kit.project;

import org.jspecify.annotations.NullMarked;
