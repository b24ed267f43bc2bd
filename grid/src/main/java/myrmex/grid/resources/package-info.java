/** Resources, and how they change speed, leave and join: by a seeded model, or as a trace did. */
@NullMarked
package myrmex.grid.resources;

import org.jspecify.annotations.NullMarked;
