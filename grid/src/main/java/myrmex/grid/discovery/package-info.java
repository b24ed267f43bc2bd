/** Finding a resource without a central index: small-world clusters, flooding and random walks. */
@NullMarked
package myrmex.grid.discovery;

import org.jspecify.annotations.NullMarked;
