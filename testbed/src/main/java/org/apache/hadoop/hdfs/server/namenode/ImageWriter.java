package org.apache.hadoop.hdfs.server.namenode;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nnscope.testbed.Image;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.fs.permission.PermissionStatus;
import org.apache.hadoop.hdfs.DFSConfigKeys;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.protocol.Block;
import org.apache.hadoop.hdfs.server.blockmanagement.BlockInfo;
import org.apache.hadoop.hdfs.server.blockmanagement.BlockInfoContiguous;
import org.apache.hadoop.hdfs.server.blockmanagement.SequentialBlockIdGenerator;
import org.apache.hadoop.hdfs.server.common.HdfsServerConstants;
import org.apache.hadoop.hdfs.server.namenode.snapshot.Snapshot;

/**
 * Adds millions of closed files to a namespace in seconds, by building the inodes directly. It
 * stands in Hadoop's package for the sake of their constructors.
 */
public final class ImageWriter {
  private static final short REPLICATION = 3;

  private final FSNamesystem namesystem;
  private final PermissionStatus permissions =
      new PermissionStatus("loader", "supergroup", FsPermission.getDirDefault());
  private final long millis = System.currentTimeMillis();
  private long lastBlockId = SequentialBlockIdGenerator.LAST_RESERVED_BLOCK_ID;
  private long filesMade;

  public ImageWriter(FSNamesystem namesystem) {
    this.namesystem = namesystem;
  }

  /**
   * The name directory, then for each tree {@code
   * path:directories:filesEach:blocksEach:nameLength}.
   */
  public static void main(String[] arguments) throws IOException {
    Configuration conf = new HdfsConfiguration();
    conf.set(DFSConfigKeys.DFS_NAMENODE_NAME_DIR_KEY, arguments[0]);
    NameNode.initMetrics(conf, HdfsServerConstants.NamenodeRole.NAMENODE);
    ImageWriter writer = new ImageWriter(FSNamesystem.loadFromDisk(conf));
    for (int i = 1; i < arguments.length; i++) {
      String[] tree = arguments[i].split(":", -1);
      writer.add(
          new Image(
              tree[0],
              Integer.parseInt(tree[1]),
              Integer.parseInt(tree[2]),
              Integer.parseInt(tree[3]),
              Integer.parseInt(tree[4])));
    }

    writer.namesystem.getFSImage().saveNamespace(writer.namesystem);
    System.exit(0);
  }

  /** Past the edit log and past nnscope's hooks. */
  public void add(Image tree) {
    INodeDirectory top = namesystem.getFSDirectory().getRoot();
    for (String name : tree.path().substring(1).split("/", -1)) {
      top = directory(top, name);
    }
    for (int d = 0; d < tree.directories(); d++) {
      // Two levels, as in a table partitioned by day and hour.
      INodeDirectory partition =
          directory(directory(top, "a=" + padded(d / 100, 5)), "b=" + padded(d % 100, 2));
      for (int f = 0; f < tree.filesEach(); f++) {
        addFile(partition, padded(filesMade++, tree.nameLength()), tree.blocksEach());
      }
    }
    namesystem.getBlockManager().getBlockIdManager().setLastAllocatedContiguousBlockId(lastBlockId);
  }

  private INodeDirectory directory(INodeDirectory parent, String name) {
    INode existing = parent.getChild(name.getBytes(UTF_8), Snapshot.CURRENT_STATE_ID);
    return existing != null
        ? existing.asDirectory()
        : link(
            parent,
            new INodeDirectory(
                namesystem.getFSDirectory().allocateNewInodeId(),
                name.getBytes(UTF_8),
                permissions,
                millis));
  }

  private void addFile(INodeDirectory parent, String name, int blockCount) {
    BlockInfo[] blocks = new BlockInfo[blockCount];
    Arrays.setAll(
        blocks,
        i ->
            new BlockInfoContiguous(
                new Block(++lastBlockId, Image.BLOCK_BYTES, Image.GENERATION_STAMP), REPLICATION));
    INodeFile file =
        link(
            parent,
            new INodeFile(
                namesystem.getFSDirectory().allocateNewInodeId(),
                name.getBytes(UTF_8),
                permissions,
                millis,
                millis,
                blocks,
                REPLICATION,
                128 << 20));
    for (BlockInfo block : blocks) {
      namesystem.getBlockManager().addBlockCollection(block, file);
    }
  }

  private <T extends INode> T link(INodeDirectory parent, T node) {
    parent.addChild(node);
    namesystem.getFSDirectory().addToInodeMap(node);
    return node;
  }

  private static String padded(long number, int length) {
    String digits = Long.toString(number);
    return "0".repeat(Math.max(0, length - digits.length())) + digits;
  }
}
