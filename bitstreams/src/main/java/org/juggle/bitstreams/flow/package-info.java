/** Build steps that turn Verilog into bitstreams and area figures. */
@NullMarked
package org.juggle.bitstreams.flow;

import org.jspecify.annotations.NullMarked;
