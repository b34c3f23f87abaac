/**
 * What the measuring packages may ask of their NameNode besides its tree. The {@code hadoop}
 * package answers.
 */
package io.nnscope.agent.host;
