/** The agent, the rules and the plans of a sleeping room, side by side on held-out days. */
@NullMarked
package myrmex.learning.comparison;

import org.jspecify.annotations.NullMarked;
