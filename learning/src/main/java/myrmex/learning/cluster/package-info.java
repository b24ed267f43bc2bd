/** k-means over the shapes of curves: a start from a sample, and the parts of a round. */
@NullMarked
package myrmex.learning.cluster;

import org.jspecify.annotations.NullMarked;
