/** What the kernels that run ants share. */
@NullMarked
package myrmex.gpu.ant;

import org.jspecify.annotations.NullMarked;
