/** How a batch cluster is used: its load, who uses it, the waits, the waste and failing nodes. */
@NullMarked
package myrmex.queue.usage;

import org.jspecify.annotations.NullMarked;
