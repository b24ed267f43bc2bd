/** Finds a log's files, parses the new ones, and has the common tables derived. */
@NullMarked
package myrmex.etl.ingest;

import org.jspecify.annotations.NullMarked;
