/**
 * The schedule stage: reads a problem, runs the colony's rounds as MapReduce jobs, and writes the
 * checked schedule.
 */
@NullMarked
package myrmex.jobs.schedule;

import org.jspecify.annotations.NullMarked;
