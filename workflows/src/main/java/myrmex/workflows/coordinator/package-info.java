/** Coordinators: a workflow for each point of a calendar, once its data is there. */
@NullMarked
package myrmex.workflows.coordinator;

import org.jspecify.annotations.NullMarked;
