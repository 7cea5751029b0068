// Package cow holds copy-on-write tables, which let a checkpoint share with the running VM
// whatever has not changed since.
package cow

import (
	"iter"
	"maps"
)

// Map is a map whose copies are made lazily. Its zero value is empty and ready to use.
type Map[K comparable, V any] struct {
	entries map[K]V
	owned   bool
}

// Share returns a copy. Whichever of the two is written next pays for the copying.
// A Map that is never written may be shared by several goroutines at once.
func (m *Map[K, V]) Share() Map[K, V] {
	if m.owned {
		m.owned = false
	}
	return *m
}

// Get returns the value of key, or the zero value.
func (m *Map[K, V]) Get(key K) V { return m.entries[key] }

// Lookup returns the value of key and whether there is one.
func (m *Map[K, V]) Lookup(key K) (V, bool) {
	value, ok := m.entries[key]
	return value, ok
}

// Set stores a value.
func (m *Map[K, V]) Set(key K, value V) {
	m.own()
	m.entries[key] = value
}

// Delete removes a key.
func (m *Map[K, V]) Delete(key K) {
	m.own()
	delete(m.entries, key)
}

// DeleteFunc removes the entries for which doomed is true.
func (m *Map[K, V]) DeleteFunc(doomed func(K, V) bool) {
	m.own()
	maps.DeleteFunc(m.entries, doomed)
}

// Len counts the entries.
func (m *Map[K, V]) Len() int { return len(m.entries) }

// All visits the entries in no fixed order, so nothing that a program can see may depend on it.
func (m *Map[K, V]) All() iter.Seq2[K, V] { return maps.All(m.entries) }

func (m *Map[K, V]) own() {
	if m.owned {
		return
	}
	if m.entries == nil {
		m.entries = map[K]V{}
	} else {
		m.entries = maps.Clone(m.entries)
	}
	m.owned = true
}
