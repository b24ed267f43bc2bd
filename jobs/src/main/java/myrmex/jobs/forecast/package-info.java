/** The forecast and predict stages. */
@NullMarked
package myrmex.jobs.forecast;

import org.jspecify.annotations.NullMarked;
