package io.nnscope.cli;

import java.net.UnknownHostException;
import java.util.Objects;

/** Something that the user can act on: one line, and an exit code of its own. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Why a command gave no answer. */
  enum Reason {
    USAGE(2),
    NO_NAMENODE(10),
    NO_AGENT(11),
    NOT_LOGGED_IN(12),
    COUNTING(13),
    REFUSED(14),
    CANNOT_ATTACH(15);

    final int exitCode;

    Reason(int exitCode) {
      this.exitCode = exitCode;
    }
  }

  final Reason reason;

  Failure(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** The innermost message, which is the one that names the cause. */
  static String cause(Throwable error) {
    Throwable root = error;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    return root instanceof UnknownHostException
        ? "unknown host " + root.getMessage()
        : Objects.toString(root.getMessage(), root.getClass().getSimpleName());
  }
}
