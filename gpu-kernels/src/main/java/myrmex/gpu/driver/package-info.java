/** The CUDA driver, and the choice between a GPU and the Java twin. */
@NullMarked
package myrmex.gpu.driver;

import org.jspecify.annotations.NullMarked;
