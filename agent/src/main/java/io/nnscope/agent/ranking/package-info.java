/** Keeps the best few of many. Uses nothing else of nnscope. */
package io.nnscope.agent.ranking;
