/** The deep Q-learning agent of a sleeping room, and its training. */
@NullMarked
package myrmex.learning.agent;

import org.jspecify.annotations.NullMarked;
