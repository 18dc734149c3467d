/** The controller that places services by the time that they save. docs/controllers.md gives the rules. */
@NullMarked
package org.juggle.controllers.adaptive;

import org.jspecify.annotations.NullMarked;
