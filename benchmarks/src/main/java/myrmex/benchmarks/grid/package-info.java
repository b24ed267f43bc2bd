/** The grid studies, HEFT and the event core. */
@NullMarked
package myrmex.benchmarks.grid;

import org.jspecify.annotations.NullMarked;
