/** A batch system's log: its runs, and how they ended. */
@NullMarked
package myrmex.queue;

import org.jspecify.annotations.NullMarked;
