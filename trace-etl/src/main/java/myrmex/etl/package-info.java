/**
 * Turns trace files into Parquet tables.
 *
 * <p>{@link myrmex.etl.Ingestion} runs the same steps for every format: find the files, parse each
 * into a file of its raw table, check the counts, and derive the common tables from the raw ones.
 * What is particular to a format sits behind {@code FormatReader}.
 */
@NullMarked
package myrmex.etl;

import org.jspecify.annotations.NullMarked;
