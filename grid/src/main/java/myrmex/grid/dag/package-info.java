/** Where workflows come from: Pegasus DAX, WfFormat, cost matrices, and a generator. */
@NullMarked
package myrmex.grid.dag;

import org.jspecify.annotations.NullMarked;
