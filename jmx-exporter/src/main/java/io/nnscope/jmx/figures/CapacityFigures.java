package io.nnscope.jmx.figures;

import java.util.List;
import org.immutables.value.Value;

/** How long until the heap or a nearer wall is reached, and what feeds the growth. */
@Value.Immutable
public interface CapacityFigures {
  @Figure("Heap per file, directory or block on this NameNode")
  double getBytesPerObject();

  @Figure("True if it comes from this namespace's objects, false if it is assumed")
  boolean isBytesPerObjectMeasured();

  @Figure("Heap of all objects, snapshots' included; -1 while being counted")
  long getNamespaceHeapBytes();

  @Figure(
      "Live heap that does not grow with objects, estimated until a collection has covered the old"
          + " generation; -1 if not measured")
  long getOtherHeapBytes();

  @Figure("The JVM's heap limit")
  long getMaxHeapBytes();

  @Figure("Share of the heap that may be live, 0 to 1")
  double getSafeOccupancy();

  @Figure("Objects that fill the heap to the safe occupancy; -1 if not measured")
  long getObjectCeiling();

  @Figure("Objects now, as a share of the ceiling; -1 while being counted")
  double getCeilingShare();

  @Figure("Net growth without one-off changes; 0 if not growing, -1 if too early to tell")
  double getObjectsPerDay();

  @Figure("Days until the daily peak reaches the ceiling; -1 if not growing or too early to tell")
  double getRunwayDays();

  @Figure("Near end of the runway's range; -1 if unknown")
  double getRunwayDaysLow();

  @Figure("Far end of the runway's range; -1 if unknown or unbounded")
  double getRunwayDaysHigh();

  @Figure("The runway in words, or \"too early to tell\" or \"not growing\"")
  String getRunwaySummary();

  @Figure("Days until the ceiling if the last minute's growth went on; -1 with no growth")
  double getDaysAtCurrentRate();

  @Figure("Expected time of a restart at today's size; -1 if unknown")
  long getRestartMillis();

  @Figure("Of that, loading the image; -1 if unknown")
  long getRestartImageMillis();

  @Figure("Of that, replaying the edits since the last checkpoint; -1 if unknown")
  long getRestartEditsMillis();

  @Figure("Of that, processing first reports and the safe mode extension; -1 if unknown")
  long getRestartSafeModeMillis();

  @Figure("Name quotas, fullest first")
  List<Wall> getQuotas();

  @Figure("Used share of the fullest name quota; 0 with none, -1 if not measured")
  double getFullestQuotaShare();

  @Figure("Directories nearest to the limit on direct children, fullest first")
  List<Wall> getWidestDirectories();

  @Figure(
      "Children of the widest directory as a share of the limit; 0 with none, -1 if not measured")
  double getFullestDirectoryShare();

  @Figure("The known pattern that each hot spot matches, with its fix")
  List<Finding> getFindings();
}
