/** Telemetry as CSV. */
@NullMarked
package myrmex.etl.format.series;

import org.jspecify.annotations.NullMarked;
