package vm

import (
	"fmt"

	"jvmscope/vm/snapshot"
)

// describeDeadlock says what each of the program's threads waits for, and whether some wait for
// each other in a circle.
func (m *Machine) describeDeadlock() (report []string, isCycle bool) {
	for _, t := range m.threads {
		if t == nil || t.system || t.status == awaitingLastThread {
			continue
		}
		what, holder := m.awaitedBy(t)
		if holder != nil {
			what += fmt.Sprintf(", which %q holds", m.threadName(holder))
		}
		report = append(report, fmt.Sprintf("%q waits for %s", m.threadName(t), what))
		for hops := 0; holder != nil && hops < len(m.threads) && !isCycle; hops++ {
			isCycle = holder == t
			_, holder = m.awaitedBy(holder)
		}
	}
	return report, isCycle
}

// awaitedBy names what a thread waits for, and the thread that holds that, if one does.
func (m *Machine) awaitedBy(t *Thread) (what string, holder *Thread) {
	switch t.status {
	case blocked:
		mon := &m.monitors[t.monitor]
		return "the monitor of " + m.describeRef(mon.object).Text, m.threads[mon.owner]
	case waiting:
		object := m.monitors[t.monitor].object
		if m.IsInstance(object, threadClass) && m.ThreadOf(object) != nil {
			return fmt.Sprintf("%q to end", m.threadName(m.ThreadOf(object))), nil
		}
		return "a notify on " + m.describeRef(object).Text, nil
	case awaitingClass:
		class := m.registry.Class(t.awaitedClass)
		return "the initialization of " + class.BinaryName(), m.threads[m.recordOf(class).Gate]
	default:
		blocker := m.GetRef(t.Object, "parkBlocker")
		if blocker == 0 {
			return "an unpark", nil
		}
		if m.ClassOf(blocker).Extends("java/util/concurrent/locks/AbstractOwnableSynchronizer") {
			if owner := m.GetRef(blocker, "exclusiveOwnerThread"); owner != 0 {
				holder = m.ThreadOf(owner)
			}
		}
		return m.describeRef(blocker).Text, holder
	}
}

func (m *Machine) endInDeadlock(report []string) { m.end(snapshot.Ending{Status: 1, Deadlock: report}) }
