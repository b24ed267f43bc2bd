/**
 * Schedules tasks on machines, and proves how near the best possible each schedule is. Start from
 * {@link myrmex.colony.Problem} and {@link myrmex.colony.Scheduler}.
 */
@NullMarked
package myrmex.colony;

import org.jspecify.annotations.NullMarked;
