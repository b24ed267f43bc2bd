/** Parquet files, and the datasets that hold them. */
@NullMarked
package myrmex.etl.table;

import org.jspecify.annotations.NullMarked;
