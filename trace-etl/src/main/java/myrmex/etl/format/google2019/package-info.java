/** Google's cluster trace of May 2019. */
@NullMarked
package myrmex.etl.format.google2019;

import org.jspecify.annotations.NullMarked;
