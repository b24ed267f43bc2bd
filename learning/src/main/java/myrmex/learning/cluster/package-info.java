/** k-means over the shapes or the traits of curves. */
@NullMarked
package myrmex.learning.cluster;

import org.jspecify.annotations.NullMarked;
