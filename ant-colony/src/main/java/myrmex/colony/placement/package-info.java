/** What surrounds a packing: the order of its moves, spare hosts, conflicts and right-sizing. */
@NullMarked
package myrmex.colony.placement;

import org.jspecify.annotations.NullMarked;
