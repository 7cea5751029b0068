package files

import (
	"bytes"

	"jvmscope/vm"
	"jvmscope/vm/host"
)

// mappedFile is a file with its shared mappings. What was stored in them is written back before that
// part of the file is read, and what is written to the file is copied into them.
type mappedFile struct {
	m        *vm.Machine
	size     int64
	mappings []*mapping
}

// mapped reports whether the file of a descriptor has shared mappings.
func (d descriptor) mapped() (mappedFile, bool) {
	table := mappingsOf(d.m)
	if table == nil || len(table.all) == 0 || d.isStandard() {
		return mappedFile{}, false
	}
	stat, err := d.stat()
	if err != nil {
		return mappedFile{}, false
	}
	file := mappedFile{m: d.m, size: stat.Size}
	for i, p := range table.all {
		if p.file == (fileID{stat.Device, stat.Inode}) && !p.private {
			file.mappings = append(file.mappings, &table.all[i])
		}
	}
	return file, len(file.mappings) > 0
}

// view is off-heap memory that this package has allocated, and so is always there.
func view(m *vm.Machine, address, size int64) []byte {
	memory, _ := m.Memory(0, address, size, vm.Writing)
	return memory
}

// overlap is what a mapping holds of some part of its file.
type overlap struct {
	offset      int64 // in the file
	live, clean []byte
}

// overlap has a clean that is live itself if the mapping cannot be written.
func (p *mapping) overlap(m *vm.Machine, offset, size int64) overlap {
	start, end := max(offset, p.offset), min(offset+size, p.offset+p.size)
	if start >= end {
		return overlap{offset: offset}
	}
	live := view(m, p.address+start-p.offset, end-start)
	if !p.writes() {
		return overlap{start, live, live}
	}
	return overlap{start, live, view(m, p.clean+start-p.offset, end-start)}
}

// writeBack saves the changes within a part of the file. It never makes the file longer.
func (f mappedFile) writeBack(offset, size int64) error {
	const chunk = 16 * vm.PageSize
	for _, p := range f.mappings {
		part := p.overlap(f.m, offset, min(size, f.size-offset))
		for start := 0; p.writes() && start < len(part.live); start += chunk {
			end := min(start+chunk, len(part.live))
			data, at := part.live[start:end], part.offset+int64(start)
			if bytes.Equal(data, part.clean[start:end]) {
				continue
			}
			if err := do(f.m, host.Request{Op: host.OpPwrite, FD: p.fd, Data: data, Offset: at}); err != nil {
				return err
			}
			copy(part.clean[start:], data)
			f.merge(at, data, p)
		}
	}
	return nil
}

// merge shows the other mappings what one has written back, and spares their own unsaved changes.
func (f mappedFile) merge(offset int64, data []byte, from *mapping) {
	for _, p := range f.mappings {
		if p == from {
			continue
		}
		part := p.overlap(f.m, offset, int64(len(data)))
		for i, b := range data[part.offset-offset:][:len(part.live)] {
			if b != part.clean[i] {
				part.live[i], part.clean[i] = b, b
			}
		}
	}
}

// overwrite shows the mappings what has been written to the file.
func (f mappedFile) overwrite(offset int64, data []byte) {
	for _, p := range f.mappings {
		part := p.overlap(f.m, offset, int64(len(data)))
		copy(part.live, data[part.offset-offset:])
		copy(part.clean, part.live)
	}
}

// clearFrom shows the mappings that the file has been cut short.
func (f mappedFile) clearFrom(offset int64) {
	for _, p := range f.mappings {
		part := p.overlap(f.m, offset, p.offset+p.size-offset)
		clear(part.live)
		clear(part.clean)
	}
}
