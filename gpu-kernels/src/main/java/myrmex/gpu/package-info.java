/**
 * The ants' search as a CUDA kernel and as its Java twin: arrays in, arrays out. All arithmetic is
 * on integers and all randomness comes from a counter, so both give the same bits.
 */
@NullMarked
package myrmex.gpu;

import org.jspecify.annotations.NullMarked;
