/** Workflows as graphs of tasks, and the readers of their files. */
@NullMarked
package myrmex.grid.dag;

import org.jspecify.annotations.NullMarked;
