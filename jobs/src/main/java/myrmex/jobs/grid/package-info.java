/** The {@code grid} commands: options and tables in, one study run, CSV files out. */
@NullMarked
package myrmex.jobs.grid;

import org.jspecify.annotations.NullMarked;
