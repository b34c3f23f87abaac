/** Times every outermost hold of the namesystem's locks, and keeps the details of long ones. */
package io.nnscope.agent.lock;
