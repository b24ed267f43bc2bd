/** Packs series onto the fewest hosts by their curves: vector bin packing with an ant colony. */
@NullMarked
package myrmex.colony.packing;

import org.jspecify.annotations.NullMarked;
