/** What a log shows of its cluster's rules. */
@NullMarked
package myrmex.queue.site;

import org.jspecify.annotations.NullMarked;
