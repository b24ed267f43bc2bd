/** The ants that pack series onto hosts. */
@NullMarked
package myrmex.gpu.packing;

import org.jspecify.annotations.NullMarked;
