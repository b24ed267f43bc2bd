/**
 * Simulates a workflow on changing resources. A policy sees only the past and present, and submits
 * plans.
 */
@NullMarked
package myrmex.grid.execution;

import org.jspecify.annotations.NullMarked;
