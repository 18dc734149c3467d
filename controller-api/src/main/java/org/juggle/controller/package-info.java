/** What controllers and tools see: the juggle operation, snapshots, events and statistics. */
@Export
@Version("1.7.0")
@NullMarked
package org.juggle.controller;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
