/** Stop-the-world pauses and live heap, from the JVM alone. */
package io.nnscope.agent.gc;
