/** The baselines: list heuristics such as Min-min, and a textbook ant colony system. */
@NullMarked
package myrmex.colony.heuristic;

import org.jspecify.annotations.NullMarked;
