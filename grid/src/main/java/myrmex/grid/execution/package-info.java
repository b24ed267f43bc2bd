/** Runs a workflow on changing resources. A policy sees the present, and hands in plans. */
@NullMarked
package myrmex.grid.execution;

import org.jspecify.annotations.NullMarked;
