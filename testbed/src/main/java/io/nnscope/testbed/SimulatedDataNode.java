package io.nnscope.testbed;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.apache.hadoop.hdfs.protocol.Block;
import org.apache.hadoop.hdfs.protocol.BlockListAsLongs;
import org.apache.hadoop.hdfs.protocol.DatanodeID;
import org.apache.hadoop.hdfs.protocolPB.DatanodeProtocolClientSideTranslatorPB;
import org.apache.hadoop.hdfs.security.token.block.ExportedBlockKeys;
import org.apache.hadoop.hdfs.server.common.HdfsServerConstants;
import org.apache.hadoop.hdfs.server.common.StorageInfo;
import org.apache.hadoop.hdfs.server.datanode.DataNodeLayoutVersion;
import org.apache.hadoop.hdfs.server.protocol.BlockReportContext;
import org.apache.hadoop.hdfs.server.protocol.DatanodeProtocol;
import org.apache.hadoop.hdfs.server.protocol.DatanodeRegistration;
import org.apache.hadoop.hdfs.server.protocol.DatanodeStorage;
import org.apache.hadoop.hdfs.server.protocol.NamespaceInfo;
import org.apache.hadoop.hdfs.server.protocol.ReceivedDeletedBlockInfo;
import org.apache.hadoop.hdfs.server.protocol.SlowDiskReports;
import org.apache.hadoop.hdfs.server.protocol.SlowPeerReports;
import org.apache.hadoop.hdfs.server.protocol.StorageBlockReport;
import org.apache.hadoop.hdfs.server.protocol.StorageReceivedDeletedBlocks;
import org.apache.hadoop.hdfs.server.protocol.StorageReport;
import org.apache.hadoop.util.VersionInfo;

/** A DataNode with one storage and no disk, which speaks the real protocol to a real NameNode. */
public final class SimulatedDataNode {
  private final DatanodeProtocol nameNode;
  private final String blockPool;
  public final DatanodeRegistration registration;
  public final DatanodeStorage storage;
  private long reports;

  /** Registers as {@code dnN}. Several may share one connection. */
  public SimulatedDataNode(DatanodeProtocol nameNode, int number) throws IOException {
    NamespaceInfo namespace = nameNode.versionRequest();
    this.nameNode = nameNode;
    this.blockPool = namespace.getBlockPoolID();
    this.storage = new DatanodeStorage("DS-dn" + number);
    this.registration =
        nameNode.registerDatanode(
            new DatanodeRegistration(
                new DatanodeID("127.0.0.1", "dn" + number, "uuid-" + number, 1 + number, 1, 0, 1),
                new StorageInfo(
                    DataNodeLayoutVersion.getCurrentLayoutVersion(),
                    namespace.getNamespaceID(),
                    namespace.getClusterID(),
                    namespace.getCTime(),
                    HdfsServerConstants.NodeType.DATA_NODE),
                new ExportedBlockKeys(),
                VersionInfo.getVersion()));
    registration.setNamespaceInfo(namespace);
  }

  public static DatanodeProtocolClientSideTranslatorPB connect(
      Cluster cluster, NameNodeProcess nameNode) throws IOException {
    return new DatanodeProtocolClientSideTranslatorPB(
        new InetSocketAddress(InetAddress.getLoopbackAddress(), nameNode.addresses.rpc()),
        cluster.configuration());
  }

  public void reportFully(BlockListAsLongs replicas) throws IOException {
    reportFully(replicas, 0);
  }

  /**
   * Under a block report lease.
   *
   * @param lease 0 needs none
   */
  public void reportFully(BlockListAsLongs replicas, long lease) throws IOException {
    nameNode.blockReport(
        registration,
        blockPool,
        new StorageBlockReport[] {new StorageBlockReport(storage, replicas)},
        new BlockReportContext(1, 0, ++reports, lease));
  }

  /** Offers plenty of room, so that blocks are placed here. */
  public void heartbeat() throws IOException {
    long room = 1L << 60;
    nameNode.sendHeartbeat(
        registration,
        new StorageReport[] {new StorageReport(storage, false, room, 0, room, 0, 0)},
        0,
        0,
        0,
        0,
        0,
        null,
        false,
        SlowPeerReports.EMPTY_REPORT,
        SlowDiskReports.EMPTY_REPORT);
  }

  public void reportReceived(Block block) throws IOException {
    nameNode.blockReceivedAndDeleted(
        registration,
        blockPool,
        new StorageReceivedDeletedBlocks[] {
          change(block, ReceivedDeletedBlockInfo.BlockStatus.RECEIVED_BLOCK)
        });
  }

  /** An incremental report of one replica. */
  public StorageReceivedDeletedBlocks change(
      Block block, ReceivedDeletedBlockInfo.BlockStatus status) {
    return new StorageReceivedDeletedBlocks(
        storage,
        new ReceivedDeletedBlockInfo[] {new ReceivedDeletedBlockInfo(block, status, null)});
  }
}
