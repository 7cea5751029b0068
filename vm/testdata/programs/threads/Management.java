import java.lang.management.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

/** What java.lang.management tells about threads, deadlocks, classes and memory. */
public class Management {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    static class Fork {}
    static class Knife {}
    static class Late {}

    static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void await(Thread thread, Thread.State state) { while (thread.getState() != state) Thread.yield(); }

    static List<String> names(long[] ids) {
        return ids == null ? null : Arrays.stream(THREADS.getThreadInfo(ids)).map(ThreadInfo::getThreadName).sorted().toList();
    }

    static void describe(Thread thread) {
        ThreadInfo info = THREADS.getThreadInfo(new long[] {thread.getId()}, true, true)[0];
        System.out.println(info.toString().replaceAll("@\\p{XDigit}+|Id=\\d+|\\$\\$Lambda.*", ""));
    }

    static volatile int seated;

    static synchronized void sit() { seated++; }
    static void sitUntil(int count) { sit(); while (seated < count) Thread.yield(); }
    static void dine(Object first, Object second) { synchronized (first) { sitUntil(2); synchronized (second) { sit(); } } }

    synchronized void nap(Object inner, Object released) {
        synchronized (released) {
            synchronized (inner) {
                try { released.wait(); } catch (InterruptedException e) { return; }
            }
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println("no deadlock: " + names(THREADS.findDeadlockedThreads()));
        long started = THREADS.getTotalStartedThreadCount();
        int live = THREADS.getThreadCount(), daemons = THREADS.getDaemonThreadCount();
        Object fork = new Fork(), knife = new Knife();
        Thread left = daemon("left", () -> dine(fork, knife)), right = daemon("right", () -> dine(knife, fork));
        while (THREADS.findMonitorDeadlockedThreads() == null) Thread.yield();
        ReentrantLock lock = new ReentrantLock();
        Object plate = new Object();
        Thread locker = daemon("locker", () -> { lock.lock(); sitUntil(4); synchronized (plate) { sit(); } });
        Thread eater = daemon("eater", () -> { synchronized (plate) { sitUntil(4); lock.lock(); } });
        while (THREADS.findDeadlockedThreads().length < 4) Thread.yield();
        await(eater, Thread.State.WAITING);
        Thread napper = daemon("napper", () -> new Management().nap(new Fork(), new Knife()));
        await(napper, Thread.State.WAITING);
        System.out.println(names(THREADS.findMonitorDeadlockedThreads()) + " " + names(THREADS.findDeadlockedThreads()));
        for (Thread thread : List.of(left, locker, eater, napper)) describe(thread);
        Thread bystander = daemon("bystander", () -> dine(fork, fork));
        await(bystander, Thread.State.BLOCKED);
        System.out.println("with a bystander: " + names(THREADS.findDeadlockedThreads()));
        ThreadInfo info = THREADS.getThreadInfo(napper.getId(), 1);
        System.out.println(info.getWaitedCount() + " " + info.getBlockedCount() + " " + info.getWaitedTime() + " " + info.getStackTrace().length + " " + THREADS.getThreadInfo(99999));
        System.out.println("counts: " + (THREADS.getTotalStartedThreadCount() - started) + " " + (THREADS.getThreadCount() - live) + " "
            + (THREADS.getDaemonThreadCount() - daemons) + " " + (THREADS.getPeakThreadCount() >= live + 6)
            + " " + (THREADS.dumpAllThreads(false, false).length == THREADS.getAllThreadIds().length));
        long cpu = THREADS.getCurrentThreadCpuTime();
        while (THREADS.getCurrentThreadCpuTime() == cpu) Thread.onSpinWait();
        System.out.println("cpu time: " + THREADS.isThreadCpuTimeEnabled() + " " + (THREADS.getThreadCpuTime(right.getId()) >= 0) + " " + THREADS.getThreadCpuTime(99999));

        ClassLoadingMXBean classes = ManagementFactory.getClassLoadingMXBean();
        int loaded = classes.getLoadedClassCount();
        new Late();
        int more = classes.getLoadedClassCount() - loaded;
        System.out.println("classes: " + more + " " + classes.isVerbose());

        MemoryMXBean memory = ManagementFactory.getMemoryMXBean();
        List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
        long collections = collectors.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum();
        byte[] ballast = new byte[8 << 20];
        memory.gc();
        MemoryUsage heap = memory.getHeapMemoryUsage();
        System.out.println("memory: " + (heap.getUsed() > ballast.length) + " " + (heap.getMax() == Runtime.getRuntime().maxMemory())
            + " " + (memory.getNonHeapMemoryUsage().getUsed() > 0) + " " + memory.getObjectPendingFinalizationCount());
        System.out.println("collected: " + (collectors.stream().mapToLong(GarbageCollectorMXBean::getCollectionCount).sum() > collections)
            + " " + collectors.stream().allMatch(gc -> gc.getCollectionTime() >= 0 && gc.getMemoryPoolNames().length > 0));
        List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans();
        System.out.println("pools: " + pools.stream().allMatch(pool -> pool.getPeakUsage().getUsed() >= 0 && pool.getMemoryManagerNames().length > 0)
            + " " + pools.stream().filter(pool -> pool.getName().equals("Metaspace")).map(pool -> pool.getType() + " " + pool.getCollectionUsage()).toList());

        RuntimeMXBean runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println("runtime: " + runtime.getInputArguments().contains("-Dcourse=jvm") + " " + runtime.getName().startsWith(ProcessHandle.current().pid() + "@")
            + " " + (Math.abs(runtime.getStartTime() + runtime.getUptime() - System.currentTimeMillis()) < 5000) + " " + runtime.getSpecVersion() + " " + runtime.getManagementSpecVersion());
        System.out.println(ManagementFactory.getOperatingSystemMXBean().getAvailableProcessors() == Runtime.getRuntime().availableProcessors());
    }
}
