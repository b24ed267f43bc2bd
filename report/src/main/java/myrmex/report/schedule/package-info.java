/** The result of the schedule stage, its console rows and its chapter. */
@NullMarked
package myrmex.report.schedule;

import org.jspecify.annotations.NullMarked;
