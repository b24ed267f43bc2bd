/** The jobs that a study serves: taken from a log, or synthetic. */
@NullMarked
package myrmex.grid.workload;

import org.jspecify.annotations.NullMarked;
