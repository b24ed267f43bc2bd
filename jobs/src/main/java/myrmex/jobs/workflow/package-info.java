/** The {@code workflow} commands. */
@NullMarked
package myrmex.jobs.workflow;

import org.jspecify.annotations.NullMarked;
