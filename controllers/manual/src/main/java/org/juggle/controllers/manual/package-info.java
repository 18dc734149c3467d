/** The controller that moves nothing. */
@NullMarked
package org.juggle.controllers.manual;

import org.jspecify.annotations.NullMarked;
