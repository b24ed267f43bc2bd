/** Schedulers that compete for processing elements, and their central and coordinated rivals. */
@NullMarked
package myrmex.grid.compete;

import org.jspecify.annotations.NullMarked;
