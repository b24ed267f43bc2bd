/** How full a cluster was: its capacity, and the cores that ran and waited. */
@NullMarked
package myrmex.queue.load;

import org.jspecify.annotations.NullMarked;
