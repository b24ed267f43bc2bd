/** The {@code generate} stage: a seeded synthetic trace in a format's own layout. */
@NullMarked
package myrmex.jobs.generate;

import org.jspecify.annotations.NullMarked;
