/** What a job log tells of the load to come: over the next days, and until capacity runs out. */
@NullMarked
package myrmex.queue.forecast;

import org.jspecify.annotations.NullMarked;
