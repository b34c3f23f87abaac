package io.nnscope.cli;

import io.nnscope.jmx.Text;
import io.nnscope.jmx.figures.AgentState;
import io.nnscope.jmx.figures.Description;
import io.nnscope.jmx.figures.History;
import io.nnscope.jmx.figures.Plan;
import io.nnscope.jmx.figures.Snapshot;
import java.time.Duration;

/** The agent of one NameNode, however it is reached. Each method may throw a {@link Failure}. */
interface Agent extends AutoCloseable {
  Snapshot snapshot();

  Description describe(String path);

  Plan plan(String path);

  History history(long minutes);

  void setEnabled(boolean enabled);

  @Override
  void close();

  /** The snapshot, once its namespace figures can be relied on. */
  default Snapshot countedSnapshot() {
    Snapshot snapshot = snapshot();
    AgentState state = snapshot.getAgent().getState();
    if (state == AgentState.OFF) {
      throw new Failure(
          Failure.Reason.NO_AGENT, "the agent is switched off; `nnscope switch on PID` starts it");
    }
    if (state == AgentState.STARTING || state == AgentState.COUNTING) {
      throw new Failure(
          Failure.Reason.COUNTING,
          "the census is still running ("
              + Text.percent(snapshot.getAgent().getCensusProgress())
              + " counted); try again shortly");
    }
    return snapshot;
  }

  default History historyOf(Duration period) {
    return history(Math.max(1, period.toMinutes()));
  }

  static Failure missingAt(Object address) {
    return new Failure(
        Failure.Reason.NO_AGENT,
        "the NameNode at "
            + address
            + " runs without nnscope; add the -javaagent flag, or run `nnscope attach PID` on its"
            + " host");
  }
}
