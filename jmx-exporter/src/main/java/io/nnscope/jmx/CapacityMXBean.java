package io.nnscope.jmx;

import io.nnscope.jmx.figures.CapacityFigures;

/** {@code nnscope:type=Capacity}. */
public interface CapacityMXBean extends CapacityFigures, CapacityControls {}
