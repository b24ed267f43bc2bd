/**
 * The loop of every search and training run: rounds within a budget, with a checkpoint after each.
 */
@NullMarked
package myrmex.core.search;

import org.jspecify.annotations.NullMarked;
