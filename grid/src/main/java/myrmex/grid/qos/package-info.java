/** Advance reservation, admission control, and the choice of resources by their stability. */
@NullMarked
package myrmex.grid.qos;

import org.jspecify.annotations.NullMarked;
