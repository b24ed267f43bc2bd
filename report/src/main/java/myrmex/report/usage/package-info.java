/** The result of {@code usage}, its findings in words, and its chapters. */
@NullMarked
package myrmex.report.usage;

import org.jspecify.annotations.NullMarked;
