/** The kernel whose ants fill shared VMs with tasks over time. */
@NullMarked
package myrmex.gpu.shared;

import org.jspecify.annotations.NullMarked;
