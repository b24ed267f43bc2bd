/** Packs series onto the fewest hosts by their curves, with the colony's ideas. */
@NullMarked
package myrmex.colony.packing;

import org.jspecify.annotations.NullMarked;
