package org.juggle.examples.mixcolumns;

import org.juggle.comodule.driver.Core;

/** A column in each cycle. */
@Core(value = "mix_semi", id = "MIXC")
abstract class SemiCombinationalHardware extends MixColumnsHardware {}
