package io.nnscope.jmx.figures;

/** What took most of a stall. */
public enum StallCause {
  GC,
  BLOCK_REPORT,
  OPERATION,
  RPC_LOAD,
  HOST,
  UNKNOWN
}
