package io.nnscope.jmx.figures;

import java.util.List;
import org.immutables.value.Value;

/** One thing that an operator can do. */
@Value.Immutable
public interface Remedy {
  @Figure("What to do")
  RemedyKind getKind();

  @Figure("Where")
  String getPath();

  @Figure("What and why, in a sentence")
  String getSummary();

  @Figure("Files now; -1 where it does not apply")
  long getFilesBefore();

  @Figure("Files afterwards; -1 where it does not apply")
  long getFilesAfter();

  @Figure("Objects that leave this NameNode")
  long getObjectsFreed();

  @Figure("Heap that they cost")
  long getHeapBytesFreed();

  @Figure("Days that this buys; -1 if the growth is unknown")
  double getRunwayDaysGained();

  @Figure("Data to read")
  long getBytesRead();

  @Figure("Data to write, replicas included")
  long getBytesWritten();

  @Figure("The directories to compact, each by itself; for a move, those that still change")
  List<String> getDirectories();

  @Figure("Shell commands, quoted for the shell and for Hadoop's globbing")
  List<String> getCommands();

  @Figure("What to know first")
  List<String> getCautions();
}
