/** Which VMs to rent, and when, so that a workload meets its deadline at the least cost. */
@NullMarked
package myrmex.colony.rental;

import org.jspecify.annotations.NullMarked;
