/** Jobs with deadlines and budgets, on resources that differ in speed and price. */
@NullMarked
package myrmex.grid.economy;

import org.jspecify.annotations.NullMarked;
