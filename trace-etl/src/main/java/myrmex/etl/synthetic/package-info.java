/** What the formats' generators share: a model of a machine room, usage curves and seeds. */
@NullMarked
package myrmex.etl.synthetic;

import org.jspecify.annotations.NullMarked;
