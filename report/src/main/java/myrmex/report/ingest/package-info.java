/** The result of {@code ingest}, and its chapter. */
@NullMarked
package myrmex.report.ingest;

import org.jspecify.annotations.NullMarked;
