/** Build steps that turn Verilog into bitstreams and area figures. */
@NullMarked
package org.juggle.flow;

import org.jspecify.annotations.NullMarked;
