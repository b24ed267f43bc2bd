/**
 * The schedule stage: reads a problem, calls the scheduler, and writes the schedule with the proof
 * of its gap.
 */
@NullMarked
package myrmex.jobs.schedule;

import org.jspecify.annotations.NullMarked;
