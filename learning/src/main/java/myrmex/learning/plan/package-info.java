/** An ant colony that plans an episode of a sleeping room with hindsight. */
@NullMarked
package myrmex.learning.plan;

import org.jspecify.annotations.NullMarked;
