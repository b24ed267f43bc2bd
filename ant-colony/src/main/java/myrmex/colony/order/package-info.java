/** The search for the order in which jobs take the cores of one pool. */
@NullMarked
package myrmex.colony.order;

import org.jspecify.annotations.NullMarked;
