package io.nnscope.testbed;

/** What a test can ask of the {@link Saboteur}. */
public interface SaboteurMXBean {
  /**
   * Once, for the next call of {@code Class.method}: a throwable's class name, {@code gc}, {@code
   * wait} or {@code skip}.
   */
  void order(String method, String action);

  int getPending();

  /** Ends a {@code wait}. */
  void release();
}
