package io.nnscope.agent.hadoop;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toList;
import static net.bytebuddy.matcher.ElementMatchers.named;

import io.nnscope.agent.fault.Feature;
import java.util.List;
import net.bytebuddy.description.method.MethodDescription;
import net.bytebuddy.description.type.TypeDescription;
import net.bytebuddy.jar.asm.Type;

/** Which advice goes on which overloads of each hooked method. */
final class Shapes {
  static final String LOCK_START_FIELD = "writeLockHeldTimeStampNanos";

  private Shapes() {}

  static Class<?> advice(Hook hook) {
    switch (hook) {
      case START:
        return LifecycleAdvice.Start.class;
      case STOP:
        return LifecycleAdvice.Stop.class;
      case FIND:
        return LifecycleAdvice.Find.class;
      case ADD:
        return NamespaceAdvice.Add.class;
      case DELETE:
        return NamespaceAdvice.Delete.class;
      case RENAME:
        return NamespaceAdvice.Rename.class;
      case CONCAT:
        return NamespaceAdvice.Concat.class;
      case TRUNCATE:
        return NamespaceAdvice.Truncate.class;
      case ADD_BLOCK:
        return FileAdvice.AddBlock.class;
      case REMOVE_BLOCK:
        return FileAdvice.RemoveBlock.class;
      case CLOSE:
        return FileAdvice.Close.class;
      case REOPEN:
        return FileAdvice.Reopen.class;
      case FULL_REPORT:
        return ReportAdvice.Full.class;
      case FIRST_REPORT:
        return ReportAdvice.First.class;
      case INCREMENTAL_REPORT:
        return ReportAdvice.Incremental.class;
      case ENQUEUE:
        return ReportAdvice.Enqueue.class;
      case LEASE:
        return ReportAdvice.Lease.class;
      case WRITE_LOCK:
      case WRITE_LOCK_INTERRUPTIBLY:
        return LockAdvice.WriteLock.class;
      case WRITE_UNLOCK:
        return LockAdvice.WriteUnlock.class;
      case READ_UNLOCK:
        return LockAdvice.ReadUnlock.class;
      case CALL:
        return LockAdvice.Call.class;
    }
    throw new AssertionError(hook);
  }

  /**
   * @throws IllegalStateException naming what is missing
   */
  static List<MethodDescription> targets(Hook hook, TypeDescription type) {
    List<MethodDescription> fitting =
        type.getDeclaredMethods().stream()
            .filter(
                method ->
                    method.getName().equals(hook.methodName)
                        && !method.isSynthetic()
                        && signature(method).matches(shape(hook)))
            .sorted(comparingLong(method -> -method.getParameters().size()))
            .collect(toList());
    int needed = hook == Hook.RENAME ? 2 : 1;
    if (fitting.size() < needed) {
      throw new IllegalStateException("no method " + hook.label + " of a known shape");
    }
    // Checked here, since one missing field would cancel every advice on the class.
    if (hook.feature == Feature.LOCK
        && type.getDeclaredFields().filter(named(LOCK_START_FIELD)).isEmpty()) {
      throw new IllegalStateException("no field FSNamesystemLock." + LOCK_START_FIELD);
    }
    // Shorter overloads only delegate to the longest; the two kinds of rename do not.
    return fitting.subList(0, needed);
  }

  private static String shape(Hook hook) {
    switch (hook) {
      case ADD:
        return "INodesInPath INode .*-> INodesInPath";
      case DELETE:
        return "FSDirectory INodesInPath ReclaimContext long -> boolean";
      case RENAME:
        return "FSDirectory INodesInPath INodesInPath long .*";
      case CONCAT:
        return "FSDirectory INodesInPath INodeFile\\[] long -> void";
      case TRUNCATE:
        return "FSNamesystem INodesInPath long BlocksMapUpdateInfo long .*";
      case REMOVE_BLOCK:
        return "Block -> BlockInfo\\w*";
      case FULL_REPORT:
        return "DatanodeID DatanodeStorage BlockListAsLongs .*";
      case INCREMENTAL_REPORT:
        return "DatanodeID StorageReceivedDeletedBlocks -> void";
      case ENQUEUE:
        return "Runnable -> void";
      case LEASE:
        return ".*-> boolean";
      case WRITE_UNLOCK:
        return "String .*";
      case READ_UNLOCK:
        return "String long boolean -> void";
      case CALL:
        return "boolean String String String FileStatus -> void";
      case ADD_BLOCK:
      case CLOSE:
      case REOPEN:
      case FIRST_REPORT:
        return ".*";
      default:
        return "-> .*";
    }
  }

  /** Simple names, cut from the descriptors so that no other class has to be read. */
  private static String signature(MethodDescription method) {
    StringBuilder text = new StringBuilder();
    for (Type parameter : Type.getArgumentTypes(method.getDescriptor())) {
      text.append(parameter.getClassName()).append(' ');
    }
    return text.append("-> ")
        .append(Type.getReturnType(method.getDescriptor()).getClassName())
        .toString()
        .replaceAll("\\w+[.$]", "");
  }
}
