/** The results of the six {@code grid} commands, and their chapters. */
@NullMarked
package myrmex.report.grid;

import org.jspecify.annotations.NullMarked;
