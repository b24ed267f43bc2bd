/** Workflows: their graphs, their actions, and the embedded runner. */
@NullMarked
package myrmex.workflows.flow;

import org.jspecify.annotations.NullMarked;
