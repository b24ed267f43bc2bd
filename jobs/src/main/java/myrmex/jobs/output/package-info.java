/** The folder that a command fills: its lock, its list of files, and the move into place. */
@NullMarked
package myrmex.jobs.output;

import org.jspecify.annotations.NullMarked;
