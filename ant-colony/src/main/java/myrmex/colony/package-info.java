/**
 * Schedules tasks on machines, and proves how near the optimum each schedule is. Start from {@link
 * myrmex.colony.Problem} and {@link myrmex.colony.Scheduler}.
 *
 * <p>This package is the public API. The subpackages hold the algorithms, and may change in any
 * release.
 */
@NullMarked
package myrmex.colony;

import org.jspecify.annotations.NullMarked;
