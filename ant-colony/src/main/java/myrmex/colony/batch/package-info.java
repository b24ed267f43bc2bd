/**
 * A problem as a user gives it: a matrix, or a list of tasks on a fleet that other load may slow
 * down.
 */
@NullMarked
package myrmex.colony.batch;

import org.jspecify.annotations.NullMarked;
