/** The result of {@code cluster}, and its chapter. */
@NullMarked
package myrmex.report.cluster;

import org.jspecify.annotations.NullMarked;
