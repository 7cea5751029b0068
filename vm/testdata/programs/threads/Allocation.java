import java.lang.management.*;

/** A thread's allocation and waiting, as com.sun.management measures them across collections. */
public class Allocation {
    static Object kept;

    public static void main(String[] args) throws Exception {
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        threads.getCurrentThreadAllocatedBytes();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 5; i++) {
            kept = new byte[1 << 20];
            System.gc();
        }
        System.out.println((threads.getCurrentThreadAllocatedBytes() - before >> 20) + " MB");

        threads.setThreadContentionMonitoringEnabled(true);
        Thread.sleep(20);
        System.out.println("waited: " + (threads.getThreadInfo(Thread.currentThread().getId()).getWaitedTime() >= 15));
    }
}
