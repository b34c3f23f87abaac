package io.nnscope.agent.ledger;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/** What one round of the census learns besides the counts. Exact only for a namespace at rest. */
public final class Survey {
  private static final int MAX_OWNERS = 10_000;
  private static final long HEAP_SAMPLES = 100_000;

  /** Sampled objects of one kind, and their heap. */
  public static final class Sample {
    public long objects;
    public long bytes;

    void add(long count, long heapBytes) {
      objects += count;
      bytes += heapBytes;
    }
  }

  /** What one user owns. */
  public static final class Holdings {
    public long objects;
    public long smallFiles;
  }

  public final Map<String, Holdings> owners = new HashMap<>();
  public final Sample files = new Sample();
  public final Sample directories = new Sample();
  public final Sample blocks = new Sample();

  /** Hadoop's count of inodes when the round began. */
  public final long expectedInodes;

  public long endMillis;

  long inodes;

  /** Whether part of the tree was passed over, because a repair could not wait for it. */
  boolean partial;

  private final int sampleStride;
  private long untilSample;
  private String lastOwner = "";
  private Holdings lastHoldings = new Holdings();

  Survey(long expectedInodes) {
    this.expectedInodes = expectedInodes;
    this.sampleStride = (int) (1 + expectedInodes / HEAP_SAMPLES);
  }

  <N> void visit(Tree<N> tree, N node, int objects, long smallFiles) {
    inodes++;
    String owner = tree.owner(node);
    if (!owner.equals(lastOwner)) {
      switchTo(owner);
    }
    lastHoldings.objects += objects;
    lastHoldings.smallFiles += smallFiles;
    if (--untilSample <= 0) {
      // At random distances, or a regular tree would show always the same kind of inode.
      untilSample = 1L + ThreadLocalRandom.current().nextInt(2 * sampleStride - 1);
      (tree.isDirectory(node) ? directories : files).add(1, tree.inodeHeapBytes(node));
      if (objects > 1) {
        blocks.add(objects - 1L, tree.blockHeapBytes(node));
      }
    }
  }

  private void switchTo(String owner) {
    Holdings holdings = owners.get(owner);
    if (holdings == null) {
      holdings = new Holdings();
      if (owners.size() < MAX_OWNERS) {
        owners.put(owner, holdings);
      }
    }
    lastOwner = owner;
    lastHoldings = holdings;
  }
}
