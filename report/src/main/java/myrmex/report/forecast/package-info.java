/** The results of {@code forecast} and {@code predict}, and their chapters. */
@NullMarked
package myrmex.report.forecast;

import org.jspecify.annotations.NullMarked;
