/** Owners, markets and consumers, and four ways to sell a resource for one round. */
@NullMarked
package myrmex.grid.auction;

import org.jspecify.annotations.NullMarked;
