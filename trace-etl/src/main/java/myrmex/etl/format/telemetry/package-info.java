/** How files and labels name the series and the metrics of telemetry. */
@NullMarked
package myrmex.etl.format.telemetry;

import org.jspecify.annotations.NullMarked;
