/** Slurm's accounting, as {@code sacct} prints it. */
@NullMarked
package myrmex.etl.format.slurm;

import org.jspecify.annotations.NullMarked;
