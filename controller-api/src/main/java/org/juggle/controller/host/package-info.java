/**
 * What Juggle's launcher and its bundles ask of each other. It is no API for applications. It uses only the JDK's
 * types, so the launcher can share it even where it shares nothing else.
 */
@Export
@Version("1.0.0")
@NullMarked
package org.juggle.controller.host;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
