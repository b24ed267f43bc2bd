/** The policies that decide which waiting jobs start. */
@NullMarked
package myrmex.queue.policy;

import org.jspecify.annotations.NullMarked;
