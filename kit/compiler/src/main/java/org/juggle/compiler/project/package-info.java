/** Finds the marked methods among a project's classes, and makes all that their bundle needs. */
@NullMarked
package org.juggle.compiler.project;

import org.jspecify.annotations.NullMarked;
