/** Discrete-event simulation: the event queue, and reproducible random streams. */
@NullMarked
package myrmex.core.event;

import org.jspecify.annotations.NullMarked;
