/** The command line, and the commands that chain stages. */
@NullMarked
package myrmex.jobs;

import org.jspecify.annotations.NullMarked;
