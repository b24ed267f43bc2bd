/** The assignment step of k-means. */
@NullMarked
package myrmex.gpu.centroid;

import org.jspecify.annotations.NullMarked;
