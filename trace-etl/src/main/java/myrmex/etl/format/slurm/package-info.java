/** Slurm's accounting: the common tables from the records of {@code sacct}, and a generator. */
@NullMarked
package myrmex.etl.format.slurm;

import org.jspecify.annotations.NullMarked;
