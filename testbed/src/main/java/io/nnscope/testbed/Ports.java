package io.nnscope.testbed;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Free loopback ports. */
public final class Ports {
  /**
   * Below the range from which the kernel picks, so that no other socket takes one before its
   * daemon does.
   */
  private static final int FIRST = 10_000;

  private static final int COUNT = 20_000;
  private static final AtomicInteger NEXT =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(COUNT));

  private Ports() {}

  public static int free() {
    for (int i = 0; i < COUNT; i++) {
      try (ServerSocket probe =
          new ServerSocket(
              FIRST + NEXT.getAndIncrement() % COUNT, 1, InetAddress.getLoopbackAddress())) {
        return probe.getLocalPort();
      } catch (IOException taken) {
        // On to the next.
      }
    }
    throw new IllegalStateException("no free port");
  }
}
