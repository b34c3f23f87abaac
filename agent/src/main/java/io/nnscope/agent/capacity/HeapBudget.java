package io.nnscope.agent.capacity;

import io.nnscope.agent.namespace.HeapModel;
import org.jspecify.annotations.Nullable;

/** Splits the heap into what objects cost and the rest, and finds how many objects fit. */
final class HeapBudget {
  /**
   * Hadoop sizes its inode, block and cache tables by the heap; the rest of an empty NameNode is
   * small.
   */
  private static final double TABLES_SHARE = 0.033;

  private static final long EMPTY_NAMENODE_BYTES = 30 << 20;

  private final long maxBytes;
  private final double safeOccupancy;

  /**
   * The first reading may be from a collection before the image was loaded, so only a change
   * counts.
   */
  private @Nullable Long liveBytes;

  private long objectsAtCollection;

  double bytesPerObject = HeapModel.ASSUMED_BYTES;
  long otherBytes;

  HeapBudget(long maxBytes, double safeOccupancy) {
    this.maxBytes = maxBytes;
    this.safeOccupancy = safeOccupancy;
  }

  /** Checks the modelled cost against the live heap after the last collection, if there was one. */
  void update(double modelledBytesPerObject, long objects, long live) {
    if (liveBytes != null && live != liveBytes) {
      objectsAtCollection = Math.max(1, objects);
    }
    liveBytes = live;
    if (live < 0 || objectsAtCollection == 0) {
      bytesPerObject = modelledBytesPerObject;
      otherBytes = (long) (TABLES_SHARE * maxBytes) + EMPTY_NAMENODE_BYTES;
    } else {
      bytesPerObject = Math.min(modelledBytesPerObject, (double) live / objectsAtCollection);
      otherBytes = Math.max(0, live - Math.round(bytesPerObject * objectsAtCollection));
    }
  }

  long ceiling() {
    return (long) Math.max(1, (safeOccupancy * maxBytes - otherBytes) / bytesPerObject);
  }
}
