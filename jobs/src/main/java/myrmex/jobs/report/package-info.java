/** One page that tells what the stages in a folder found. */
@NullMarked
package myrmex.jobs.report;

import org.jspecify.annotations.NullMarked;
