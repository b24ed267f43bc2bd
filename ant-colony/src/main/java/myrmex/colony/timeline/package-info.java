/** What every search for a timeline needs, whatever its workload and its goal. */
@NullMarked
package myrmex.colony.timeline;

import org.jspecify.annotations.NullMarked;
