package io.nnscope.jmx.figures;

import java.util.List;
import org.immutables.value.Value;

/** One long hold of a lock. */
@Value.Immutable
public interface Hold {
  @Figure("Start, since the epoch")
  long getStartMillis();

  @Figure("Which lock")
  String getLock();

  @Figure("Hadoop's name for it, or else the call's or the thread's")
  String getOperation();

  @Figure("Length")
  long getHoldNanos();

  @Figure("GC pause time inside it")
  long getGcPauseNanos();

  @Figure("The reports in a batch, or the directory and size of a delete or rename")
  String getDetail();

  @Figure("The directory that a delete or rename touched; empty otherwise")
  String getDirectory();

  @Figure("Objects that it touched; -1 if unknown")
  long getObjects();

  @Figure("User and address of the call, or the thread's name")
  String getCaller();

  @Figure("One stack sample of a write hold of over a second; empty otherwise")
  List<String> getStack();
}
