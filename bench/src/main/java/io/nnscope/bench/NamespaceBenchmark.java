package io.nnscope.bench;

import java.io.IOException;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DFSClient;
import org.apache.hadoop.ipc.RPC;
import org.apache.hadoop.ipc.RpcConstants;
import org.apache.hadoop.ipc.Server;
import org.apache.hadoop.security.UserGroupInformation;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** Client calls, made directly on the NameNode's RPC server unless they say otherwise. */
@State(Scope.Thread)
public class NamespaceBenchmark {
  /** Of the directory that changes. */
  @Param("3")
  int depth;

  private LiveNameNode live;
  private FileWriter direct;
  private FileWriter remote;
  private String directory;
  private String[] places;
  private long next;

  @Setup
  public void start() throws IOException {
    live = LiveNameNode.withLedgerAtItsCap();
    direct = new FileWriter(live, live.calls);
    remote =
        new FileWriter(
            live,
            new DFSClient(live.nameNode.getNameNodeAddress(), live.cluster.configuration())
                .getNamenode());
    directory = "/level".repeat(depth);
    places = new String[] {directory + "/moved", directory + "-other/moved"};
    // Names of one length sort in the order of their making, so Hadoop only ever appends a child.
    next = 1_000_000_000;
    live.calls.mkdirs(directory + "-other", FsPermission.getDirDefault(), true);
  }

  @Setup(Level.Iteration)
  public void empty() throws IOException {
    actAsHandler();
    live.calls.delete(directory, true);
    live.calls.delete(places[1], true);
    direct.write(places[(int) next & 1]);
    live.calls.mkdirs(directory, FsPermission.getDirDefault(), true);
  }

  @Benchmark
  public void write() throws IOException {
    direct.write(directory + "/z" + next++);
  }

  @Benchmark
  public void writeOverRpc() throws IOException {
    remote.write(directory + "/z" + next++);
  }

  @Benchmark
  public void mkdirs() throws IOException {
    LiveNameNode.check(
        live.calls.mkdirs(directory + "/z" + next++, FsPermission.getDirDefault(), true),
        "mkdirs failed");
  }

  @Benchmark
  public void rename() throws IOException {
    LiveNameNode.check(
        live.calls.rename(places[(int) next & 1], places[(int) ++next & 1]), "a rename failed");
  }

  /** Apart, since timing each call by itself would blur the others. */
  public static class Deleting extends NamespaceBenchmark {
    private String doomed = "";

    @Setup(Level.Invocation)
    public void writeDoomed() throws IOException {
      doomed = super.directory + "/doomed";
      super.direct.write(doomed);
    }

    @Benchmark
    public void delete() throws IOException {
      LiveNameNode.check(super.live.calls.delete(doomed, false), "a delete failed");
    }
  }

  /** Outside a call, Hadoop finds the user by walking the stack, which would flatter nnscope. */
  private static void actAsHandler() throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    Server.getCurCall()
        .set(
            new Server.Call(
                RpcConstants.INVALID_CALL_ID,
                RpcConstants.INVALID_RETRY_COUNT,
                null,
                null,
                RPC.RpcKind.RPC_PROTOCOL_BUFFER,
                RpcConstants.DUMMY_CLIENT_ID) {
              @Override
              public UserGroupInformation getRemoteUser() {
                return user;
              }
            });
  }

  @TearDown
  public void stop() {
    live.close();
  }
}
