/** The result and the chapter of {@code generate}. */
@NullMarked
package myrmex.report.generate;

import org.jspecify.annotations.NullMarked;
