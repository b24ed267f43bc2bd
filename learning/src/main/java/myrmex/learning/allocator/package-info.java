/** A deep Q-network that places jobs in a room. */
@NullMarked
package myrmex.learning.allocator;

import org.jspecify.annotations.NullMarked;
