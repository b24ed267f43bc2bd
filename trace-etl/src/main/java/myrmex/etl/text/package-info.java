/** Splits a log into lines, and a line into fields. */
@NullMarked
package myrmex.etl.text;

import org.jspecify.annotations.NullMarked;
