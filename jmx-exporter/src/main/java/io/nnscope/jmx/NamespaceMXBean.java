package io.nnscope.jmx;

import io.nnscope.jmx.figures.NamespaceFigures;

/** {@code nnscope:type=Namespace}. */
public interface NamespaceMXBean extends NamespaceFigures, NamespaceControls {}
