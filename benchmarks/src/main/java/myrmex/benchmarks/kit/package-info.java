/**
 * What the GPU kit runs on its host. It may use only the jars that {@code benchmarks/gpu-kit}
 * packs.
 */
@NullMarked
package myrmex.benchmarks.kit;

import org.jspecify.annotations.NullMarked;
