package io.nnscope.agent.ledger;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** What one round of the census learns besides the counts. Exact only for a namespace at rest. */
public final class Survey {
  private static final int MAX_OWNERS = 10_000;
  private static final int RECENT_OWNERS = 64;
  private static final long HEAP_SAMPLES = 20_000;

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
  private final Random distances;
  private long untilSample;
  // The holdings of the owner keys that were seen lately.
  private final long[] recentKeys = new long[RECENT_OWNERS];
  private final @Nullable Holdings[] recentHoldings = new Holdings[RECENT_OWNERS];

  Survey(long expectedInodes) {
    // Seeded, since samples decide where batches end, and a test must be able to repeat that.
    this(expectedInodes, new Random(expectedInodes));
  }

  private Survey(long expectedInodes, Random distances) {
    this.expectedInodes = expectedInodes;
    this.distances = distances;
    this.sampleStride = (int) (1 + expectedInodes / HEAP_SAMPLES);
  }

  /** For findings that may yet be thrown away. */
  Survey newPart() {
    Survey part = new Survey(expectedInodes, distances);
    part.untilSample = untilSample;
    return part;
  }

  void add(Survey part) {
    inodes += part.inodes;
    untilSample = part.untilSample;
    files.add(part.files.objects, part.files.bytes);
    directories.add(part.directories.objects, part.directories.bytes);
    blocks.add(part.blocks.objects, part.blocks.bytes);
    for (Map.Entry<String, Holdings> owner : part.owners.entrySet()) {
      Holdings holdings = holdingsOf(owner.getKey());
      holdings.objects += owner.getValue().objects;
      holdings.smallFiles += owner.getValue().smallFiles;
    }
  }

  /** The inodes that may be visited together, since none of them is due for a sample. */
  long beforeSample() {
    return untilSample - 1;
  }

  <N> void visit(Tree<N> tree, N node, int objects, long smallFiles) {
    visitAllOwnedLike(tree, node, 1, objects, smallFiles);
    if (untilSample <= 0) {
      // At random distances, or a regular tree would show always the same kind of inode.
      untilSample = 1L + distances.nextInt(2 * sampleStride - 1);
      (tree.isDirectory(node) ? directories : files).add(1, tree.inodeHeapBytes(node));
      if (objects > 1) {
        blocks.add(objects - 1L, tree.blockHeapBytes(node));
      }
    }
  }

  <N> void visitAllOwnedLike(Tree<N> tree, N node, int count, int objects, long smallFiles) {
    inodes += count;
    untilSample -= count;
    long key = tree.ownerKey(node);
    int slot = Regions.spread(key ^ (key >>> 32)) & (RECENT_OWNERS - 1);
    Holdings holdings = recentHoldings[slot];
    if (holdings == null || recentKeys[slot] != key) {
      holdings = holdingsOf(tree.owner(node));
      // Without the lock, the owner may have changed between the two reads.
      recentHoldings[slot] = tree.ownerKey(node) == key ? holdings : null;
      recentKeys[slot] = key;
    }
    holdings.objects += objects;
    holdings.smallFiles += smallFiles;
  }

  private Holdings holdingsOf(String owner) {
    Holdings holdings = owners.get(owner);
    if (holdings == null) {
      holdings = new Holdings();
      if (owners.size() < MAX_OWNERS) {
        owners.put(owner, holdings);
      }
    }
    return holdings;
  }
}
