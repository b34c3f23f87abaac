package io.nnscope.agent.remedies;

/** Sizes a DistCp run with the dynamic strategy, whose defaults fail for many maps. */
final class DistCp {
  /** A small file costs a map about as much as a full block, so both count as one unit of work. */
  private static final long UNITS_PER_MAP = 2000;

  private static final long BLOCK_BYTES = 128 << 20;

  /** More maps only fill the NameNode's call queue. */
  private static final int MAX_MAPS = 5000;

  private static final int CHUNKS_PER_MAP = 4;

  private DistCp() {}

  /** The command without its paths. */
  static String command(long files, long bytes) {
    long maps =
        Math.max(
            1,
            Math.min(
                Math.min(MAX_MAPS, files),
                (files + bytes / BLOCK_BYTES + UNITS_PER_MAP - 1) / UNITS_PER_MAP));
    long ideal = Math.max(100, maps * CHUNKS_PER_MAP);
    // DistCp rounds the chunks per map up, so it can exceed the ideal by one less than the maps.
    long tolerable = Math.max(400, ideal + maps);
    return "hadoop distcp -Ddistcp.dynamic.max.chunks.ideal="
        + ideal
        + " -Ddistcp.dynamic.max.chunks.tolerable="
        + tolerable
        + " -strategy dynamic -m "
        + maps
        + " -prbugpt -update";
  }
}
