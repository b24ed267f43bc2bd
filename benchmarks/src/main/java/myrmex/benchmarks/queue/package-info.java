/** The benchmarks of {@code replay}. */
@NullMarked
package myrmex.benchmarks.queue;

import org.jspecify.annotations.NullMarked;
