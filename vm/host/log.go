package host

import (
	"bytes"
	"encoding/binary"
	"sync"
)

// DefaultLogLimit is the memory that a recording's inputs may take: some 200 million clock readings.
const DefaultLogLimit = 512 << 20

const (
	pageEntries = 2048 // bounds the scan of a seek
	boxed       = 0x80 // in an entry's op byte
	boxCost     = 200  // a Reply and what it points to, roughly
)

// Log holds the replies of a run, in order. One [Recorder] appends while any number of [Player]s read.
type Log struct {
	mu    sync.Mutex
	pages []page
	count int64
	size  int64
	limit int64
	full  bool
}

// page is a run of entries that can be decoded alone. It only grows, so a copy of it stays valid.
//
// An entry is an op byte and, if the reply is just a number, the difference from that op's last
// number in the page: two or three bytes for a clock reading. Any other reply goes in a box.
type page struct {
	first   int64
	entries []byte
	boxes   []Reply
}

// Len is the number of replies so far.
func (l *Log) Len() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.count
}

// Size is the memory that the log takes, in bytes.
func (l *Log) Size() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.size
}

// Full reports whether the limit was reached. The run then goes on, but cannot be replayed past [Log.Len].
func (l *Log) Full() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.full
}

// pageOf returns a copy of the page that holds an entry.
func (l *Log) pageOf(index int64) (page, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if index < 0 || index >= l.count {
		return page{}, false
	}
	return l.pages[index/pageEntries], true
}

// Recorder passes each call on and logs the reply.
type Recorder struct {
	inner Host
	log   *Log
	index int64
	last  [opCount]int64
}

// NewRecorder wraps inner. limit is in bytes; zero means [DefaultLogLimit].
func NewRecorder(inner Host, limit int64) *Recorder {
	if limit == 0 {
		limit = DefaultLogLimit
	}
	return &Recorder{inner: inner, log: &Log{limit: limit}}
}

// Log is the growing log.
func (r *Recorder) Log() *Log { return r.log }

// Index is the number of calls so far. A checkpoint keeps it, for [Player.SetIndex].
func (r *Recorder) Index() int64 { return r.index }

// Call implements [Host].
func (r *Recorder) Call(req Request) Reply {
	if req.Op >= opCount {
		return Reply{Errno: ENOSYS}
	}
	reply := r.inner.Call(req)
	r.index++
	r.log.mu.Lock()
	r.append(req.Op, &reply)
	r.log.mu.Unlock()
	return reply
}

func (r *Recorder) append(op Op, reply *Reply) {
	l, cost := r.log, boxSize(reply)
	if l.full = l.full || l.size+cost >= l.limit; l.full {
		return
	}
	if l.count%pageEntries == 0 {
		l.pages = append(l.pages, page{first: l.count})
		r.last = [opCount]int64{}
	}
	p := &l.pages[len(l.pages)-1]
	before := cap(p.entries)
	if cost == 0 {
		p.entries = binary.AppendVarint(append(p.entries, byte(op)), reply.N-r.last[op])
		r.last[op] = reply.N
	} else {
		kept := *reply
		if op != OpReadFile {
			kept.Data = bytes.Clone(kept.Data)
		}
		p.entries, p.boxes = append(p.entries, byte(op)|boxed), append(p.boxes, kept)
	}
	l.size += cost + int64(cap(p.entries)-before)
	l.count++
}

// boxSize is zero for a reply that is just a number.
func boxSize(reply *Reply) int64 {
	size := len(reply.Data) + len(reply.Text)
	for _, name := range reply.Names {
		size += 16 + len(name)
	}
	if size == 0 && reply.Errno == 0 && reply.Stat == nil && reply.Space == nil && reply.Facts == nil {
		return 0
	}
	return int64(boxCost + size)
}
