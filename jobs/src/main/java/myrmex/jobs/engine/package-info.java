/** Runs MapReduce jobs on the embedded runner or on YARN, and reports why one failed. */
@NullMarked
package myrmex.jobs.engine;

import org.jspecify.annotations.NullMarked;
