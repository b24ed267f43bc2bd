/** Learns each server's power and CPU temperature from telemetry. */
@NullMarked
package myrmex.learning.thermal;

import org.jspecify.annotations.NullMarked;
