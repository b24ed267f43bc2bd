/** Google's cluster trace of May 2011. */
@NullMarked
package myrmex.etl.format.google2011;

import org.jspecify.annotations.NullMarked;
