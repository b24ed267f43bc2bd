/** The simulation of a batch system, with the jobs of a log. */
@NullMarked
package myrmex.queue.replay;

import org.jspecify.annotations.NullMarked;
