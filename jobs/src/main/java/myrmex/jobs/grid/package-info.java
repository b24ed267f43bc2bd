/** The {@code grid} commands: studies whose repetitions are map tasks. */
@NullMarked
package myrmex.jobs.grid;

import org.jspecify.annotations.NullMarked;
