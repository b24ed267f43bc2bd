/** The {@code replay} command. */
@NullMarked
package myrmex.jobs.replay;

import org.jspecify.annotations.NullMarked;
