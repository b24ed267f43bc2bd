/** Schedules of tasks that share VMs, follow their parents, arrive over time, or rent their VMs. */
@NullMarked
package myrmex.benchmarks.cloud;

import org.jspecify.annotations.NullMarked;
