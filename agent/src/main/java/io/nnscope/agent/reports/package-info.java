/** What full and incremental block reports cost under the write lock, in all and by DataNode. */
package io.nnscope.agent.reports;
