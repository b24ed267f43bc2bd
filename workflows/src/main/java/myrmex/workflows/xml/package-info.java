/** Oozie's XML files, read safely and checked against its schemas. */
@NullMarked
package myrmex.workflows.xml;

import org.jspecify.annotations.NullMarked;
