/** A simulated machine room, its jobs, and rules that place them. */
@NullMarked
package myrmex.learning.room;

import org.jspecify.annotations.NullMarked;
