/** What all stages share: the tool contract, the output folder, the summary and exit codes. */
@NullMarked
package myrmex.jobs.stage;

import org.jspecify.annotations.NullMarked;
