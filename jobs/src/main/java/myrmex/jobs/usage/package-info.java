/** The {@code usage} command. */
@NullMarked
package myrmex.jobs.usage;

import org.jspecify.annotations.NullMarked;
