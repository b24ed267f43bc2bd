/** The {@code ingest} stage: from trace files to Parquet tables. */
@NullMarked
package myrmex.jobs.ingest;

import org.jspecify.annotations.NullMarked;
