package org.juggle.examples.mixcolumns;

import org.juggle.comodule.driver.Core;

/** A byte in each cycle. */
@Core(value = "mix_sequential", id = "MIXS")
abstract class SequentialHardware extends MixColumnsHardware {}
