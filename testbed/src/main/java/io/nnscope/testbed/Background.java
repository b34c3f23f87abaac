package io.nnscope.testbed;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Threads that repeat a call until they are closed. Closing throws what any of them threw. */
public final class Background implements AutoCloseable {
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Future<?>> running = new ArrayList<>();
  private final AtomicInteger calls = new AtomicInteger();
  private volatile boolean stopping;

  /** Gets a number that no other call gets. */
  public interface Call {
    void run(int number) throws Exception;
  }

  public Background(int count, int restMillis, Call call) {
    for (int i = 0; i < count; i++) {
      running.add(
          threads.submit(
              () -> {
                while (!stopping) {
                  call.run(calls.getAndIncrement());
                  Thread.sleep(restMillis);
                }
                return null;
              }));
    }
  }

  public int calls() {
    return calls.get();
  }

  @Override
  public void close() throws InterruptedException, ExecutionException {
    stopping = true;
    threads.shutdown();
    for (Future<?> thread : running) {
      thread.get();
    }
  }
}
