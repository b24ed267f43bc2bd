/** k-means over the shapes of curves. */
@NullMarked
package myrmex.learning.cluster;

import org.jspecify.annotations.NullMarked;
