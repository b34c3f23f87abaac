package io.nnscope.jmx;

import io.nnscope.jmx.figures.LockFigures;

/** {@code nnscope:type=Lock}. */
public interface LockMXBean extends LockFigures, LockControls {}
