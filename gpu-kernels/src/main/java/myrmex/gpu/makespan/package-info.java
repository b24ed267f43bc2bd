/** The ants that schedule tasks on machines. */
@NullMarked
package myrmex.gpu.makespan;

import org.jspecify.annotations.NullMarked;
