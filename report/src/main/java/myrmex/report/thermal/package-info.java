/** The results and chapters of {@code thermal fit}, {@code train} and {@code evaluate}. */
@NullMarked
package myrmex.report.thermal;

import org.jspecify.annotations.NullMarked;
