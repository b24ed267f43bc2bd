/** Builds the common tables from a format's raw tables. */
@NullMarked
package myrmex.etl.derive;

import org.jspecify.annotations.NullMarked;
