/**
 * The {@code nnscope.*} keys, read as people type them. Hadoop's own parsers come in through {@link
 * io.nnscope.agent.settings.Syntax}.
 */
package io.nnscope.agent.settings;
