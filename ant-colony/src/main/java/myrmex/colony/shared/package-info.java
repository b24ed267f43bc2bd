/** The shortest timeline of independent tasks that share VMs, and its bound. */
@NullMarked
package myrmex.colony.shared;

import org.jspecify.annotations.NullMarked;
