/** Ingest, appends, the main job and workflows, as whole processes. */
@NullMarked
package myrmex.benchmarks.pipeline;

import org.jspecify.annotations.NullMarked;
