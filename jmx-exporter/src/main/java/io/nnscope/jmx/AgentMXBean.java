package io.nnscope.jmx;

import io.nnscope.jmx.figures.AgentFigures;

/** {@code nnscope:type=Agent}. */
public interface AgentMXBean extends AgentFigures, AgentControls {}
