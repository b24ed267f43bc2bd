/**
 * CUDA kernels, each with a Java twin that gives the same bits on the CPU: arrays in, arrays out.
 * Each kernel has a package of its own.
 */
@NullMarked
package myrmex.gpu;

import org.jspecify.annotations.NullMarked;
