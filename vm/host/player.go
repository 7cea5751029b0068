package host

import (
	"encoding/binary"
	"fmt"
)

// Player answers from a [Log] and touches nothing else: it repeats no output and no write, and never waits.
// If it cannot answer, it replies [Diverged] or [EndOfLog] and stays where it is.
type Player struct {
	log   *Log
	index int64
	err   error
	rest  page // what is left of the current page
	last  [opCount]int64
}

// NewPlayer starts at an index that a [Recorder] or Player gave.
func NewPlayer(log *Log, index int64) *Player { return &Player{log: log, index: index} }

// Index is the number of calls that have been answered since the run began.
func (p *Player) Index() int64 { return p.index }

// SetIndex moves forward or back, and forgets any error.
func (p *Player) SetIndex(index int64) { *p = Player{log: p.log, index: index} }

// Err describes the first call that could not be answered. It wraps [Diverged] or [EndOfLog].
func (p *Player) Err() error { return p.err }

// Call implements [Host].
func (p *Player) Call(req Request) Reply {
	if len(p.rest.entries) == 0 && !p.load() {
		return p.fail(EndOfLog, "asks for "+req.Op.String())
	}
	if recorded := Op(p.rest.entries[0] &^ boxed); recorded != req.Op {
		return p.fail(Diverged, fmt.Sprintf("asks for %s at tick %d, but %s was recorded", req.Op, req.Tick, recorded))
	}
	p.index++
	return p.next()
}

func (p *Player) fail(errno Errno, detail string) Reply {
	if p.err == nil {
		p.err = fmt.Errorf("%w: call %d %s", errno, p.index, detail)
	}
	return Reply{Errno: errno}
}

// load fetches the page of the current index, and decodes up to there.
func (p *Player) load() bool {
	var ok bool
	if p.rest, ok = p.log.pageOf(p.index); !ok {
		return false
	}
	p.last = [opCount]int64{}
	for range p.index - p.rest.first {
		p.next()
	}
	return true
}

func (p *Player) next() Reply {
	op := take(&p.rest.entries, 1)[0]
	if op&boxed != 0 {
		reply := p.rest.boxes[0]
		p.rest.boxes = p.rest.boxes[1:]
		return reply
	}
	delta, length := binary.Varint(p.rest.entries)
	p.rest.entries = p.rest.entries[length:]
	p.last[op] += delta
	return Reply{N: p.last[op]}
}
