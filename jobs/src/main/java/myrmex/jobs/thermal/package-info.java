/** The commands that learn a machine room, train an allocator in it, and compare policies. */
@NullMarked
package myrmex.jobs.thermal;

import org.jspecify.annotations.NullMarked;
