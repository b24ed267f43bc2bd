/** Tables as the input, shuffle and output of MapReduce jobs. */
@NullMarked
package myrmex.etl.mapreduce;

import org.jspecify.annotations.NullMarked;
