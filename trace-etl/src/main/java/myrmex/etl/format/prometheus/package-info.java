/** Saved answers of Prometheus's range queries. */
@NullMarked
package myrmex.etl.format.prometheus;

import org.jspecify.annotations.NullMarked;
