/** What a process sets up before its command runs: class loader, log and Hadoop settings. */
@NullMarked
package myrmex.jobs.launch;

import org.jspecify.annotations.NullMarked;
