package io.nnscope.bench;

import java.io.IOException;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** An empty hold of the namesystem's lock. */
@State(Scope.Thread)
public class LockBenchmark {
  private LiveNameNode live;

  @Setup
  public void start() throws IOException {
    live = new LiveNameNode(Map.of());
  }

  @Benchmark
  public void write() {
    live.namesystem.writeLock();
    live.namesystem.writeUnlock("create");
  }

  @Benchmark
  public void read() {
    live.namesystem.readLock();
    live.namesystem.readUnlock("open");
  }

  @TearDown
  public void stop() {
    live.close();
  }
}
