/** The entry points. They do almost nothing and cannot throw. */
package io.nnscope.agent;
