package host

import (
	"bytes"
	"io"
	"sync"
)

// Keyboard is a standard input that someone types into. Typing never waits for the program to read.
type Keyboard struct {
	changed *sync.Cond
	typed   bytes.Buffer
	ended   bool
}

// NewKeyboard makes one on which nothing has been typed.
func NewKeyboard() *Keyboard { return &Keyboard{changed: sync.NewCond(new(sync.Mutex))} }

// Type adds text, unless the input has ended.
func (k *Keyboard) Type(text string) {
	k.changed.L.Lock()
	defer k.changed.L.Unlock()
	if !k.ended {
		k.typed.WriteString(text)
		k.changed.Broadcast()
	}
}

// End ends the input after what has been typed.
func (k *Keyboard) End() {
	k.changed.L.Lock()
	defer k.changed.L.Unlock()
	k.ended = true
	k.changed.Broadcast()
}

// ready reports whether Read would return at once. What was typed ahead is then never waited for.
func (k *Keyboard) ready() bool {
	k.changed.L.Lock()
	defer k.changed.L.Unlock()
	return k.ended || k.typed.Len() > 0
}

// Read waits for text or the end. Like a terminal, it hands over a line at a time.
func (k *Keyboard) Read(buffer []byte) (int, error) {
	k.changed.L.Lock()
	defer k.changed.L.Unlock()
	for k.typed.Len() == 0 {
		if k.ended {
			return 0, io.EOF
		}
		k.changed.Wait()
	}
	if end := bytes.IndexByte(k.typed.Bytes(), '\n'); end >= 0 {
		buffer = buffer[:min(len(buffer), end+1)]
	}
	return k.typed.Read(buffer)
}
