/**
 * What a search by islands and rounds needs, whatever it optimises: the budget of a round, and a
 * record of progress.
 */
@NullMarked
package myrmex.colony.search;

import org.jspecify.annotations.NullMarked;
