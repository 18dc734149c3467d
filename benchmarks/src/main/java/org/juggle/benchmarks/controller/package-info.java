/** Workloads for the controllers, and the policies that they are compared with. */
@NullMarked
package org.juggle.benchmarks.controller;

import org.jspecify.annotations.NullMarked;
