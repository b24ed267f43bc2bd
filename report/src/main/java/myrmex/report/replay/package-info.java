/** The result of {@code replay}, its findings, its CSV files and its chapters. */
@NullMarked
package myrmex.report.replay;

import org.jspecify.annotations.NullMarked;
