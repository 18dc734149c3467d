/** Temporary files, and what a killed process leaves of them. */
@NullMarked
package org.juggle.framework.files;

import org.jspecify.annotations.NullMarked;
