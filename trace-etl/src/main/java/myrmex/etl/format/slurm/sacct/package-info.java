/** Reads the text and JSON that {@code sacct} prints into raw records. */
@NullMarked
package myrmex.etl.format.slurm.sacct;

import org.jspecify.annotations.NullMarked;
