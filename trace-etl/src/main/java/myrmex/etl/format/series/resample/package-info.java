/** Puts samples on a regular time step. */
@NullMarked
package myrmex.etl.format.series.resample;

import org.jspecify.annotations.NullMarked;
