/** Replays of one log on several sizes and under several policies, and how they compare. */
@NullMarked
package myrmex.queue.study;

import org.jspecify.annotations.NullMarked;
