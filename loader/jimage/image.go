package jimage

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"os"
	"strings"
)

const (
	magic      = 0xCAFEDADA
	version    = 1 << 16 // 1.0
	headerSize = 7 * 4
	hashPrime  = 0x01000193
)

// The kinds of failure, for [errors.Is].
var (
	ErrDamaged    = errors.New("the JDK's class library is damaged; reinstall the JDK")
	ErrCompressed = errors.New("the JDK's class library is compressed; use a full JDK, or run jlink without --compress")
)

// Image is an open lib/modules. It is safe for concurrent use.
type Image struct {
	data                                             []byte
	slots                                            uint32
	redirect, offsets, locations, strings, resources []byte
}

// Entry is one resource of an image.
type Entry struct {
	Module string // such as "java.base"
	Path   string // such as "java/lang/Object.class"
	Offset int    // of Data within [Image.Bytes]
	Data   []byte // read-only
}

// Open maps the image at path.
func Open(path string) (*Image, error) {
	data, err := mapPath(path)
	if err != nil {
		return nil, err
	}
	img := &Image{data: data}
	if err := img.readIndex(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), img.Close())
	}
	return img, nil
}

func mapPath(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() < headerSize {
		return nil, fmt.Errorf("%s: it is too short for a header: %w", path, ErrDamaged)
	}
	data, err := mapFile(file, int(info.Size()))
	if err != nil {
		return nil, fmt.Errorf("cannot map %s: %w", path, err)
	}
	return data, nil
}

func (img *Image) readIndex() error {
	switch {
	case word(img.data, 0) != magic:
		return fmt.Errorf("it does not begin with %#x: %w", uint32(magic), ErrDamaged)
	case word(img.data, 1) != version:
		return fmt.Errorf("its format version is not 1.0: %w", ErrDamaged)
	}
	img.slots = word(img.data, 4)
	rest := img.data[headerSize:]
	tables := []*[]byte{&img.redirect, &img.offsets, &img.locations, &img.strings}
	for i, size := range []uint64{4 * uint64(img.slots), 4 * uint64(img.slots), uint64(word(img.data, 5)), uint64(word(img.data, 6))} {
		if size == 0 || size > uint64(len(rest)) {
			return fmt.Errorf("its index is cut short: %w", ErrDamaged)
		}
		*tables[i], rest = rest[:size], rest[size:]
	}
	img.resources = rest
	return img.probe()
}

// probe reads two resources that every image has. The package table is written after all classes,
// so a file that was cut short has lost it.
func (img *Image) probe() error {
	object, ok := img.locate("java.base", "java/lang/Object.class")
	if ok && object[attrCompressedSize] != 0 {
		return ErrCompressed
	}
	if _, hasPackages := img.ModuleOf("java/lang"); !ok || !hasPackages {
		return fmt.Errorf("it lacks java.lang.Object or its table of packages: %w", ErrDamaged)
	}
	return nil
}

// Close unmaps the image. No slice that it returned may be used afterwards.
func (img *Image) Close() error {
	data := img.data
	if data == nil {
		return nil
	}
	*img = Image{}
	return unmap(data)
}

// Bytes is the whole file, read-only.
func (img *Image) Bytes() []byte { return img.data }

// Find returns the read-only bytes of a resource, such as ("java.base", "java/lang/Object.class").
func (img *Image) Find(module, path string) ([]byte, bool) {
	loc, ok := img.locate(module, path)
	if !ok {
		return nil, false
	}
	return img.content(loc)
}

// ModuleOf names the module that holds the classes of a package, written "java/lang" or "java.lang".
func (img *Image) ModuleOf(pkg string) (string, bool) {
	// The resource is a list of pairs: whether the package is empty in a module, and that module's name.
	pairs, _ := img.Find("packages", strings.ReplaceAll(pkg, "/", "."))
	for ; len(pairs) >= 8; pairs = pairs[8:] {
		if word(pairs, 0) == 0 {
			return string(img.text(uint64(word(pairs, 1)))), true
		}
	}
	return "", false
}

// Entries yields every resource of every module, in no useful order.
func (img *Image) Entries() iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		for slot := range img.slots {
			loc := img.location(slot)
			module := string(img.text(loc[attrModule]))
			if module == "" || module == "modules" || module == "packages" {
				continue // the folders of the jrt: file system
			}
			data, ok := img.content(loc)
			offset := len(img.data) - len(img.resources) + int(loc[attrOffset])
			if ok && !yield(Entry{Module: module, Path: string(img.appendPath(nil, loc)), Offset: offset, Data: data}) {
				return
			}
		}
	}
}

func (img *Image) locate(module, path string) (location, bool) {
	if img.slots == 0 {
		return location{}, false
	}
	var slot uint32
	switch redirect := int32(word(img.redirect, hash(hashPrime, module, path)%img.slots)); {
	case redirect < 0:
		slot = uint32(-1 - redirect)
	case redirect > 0:
		slot = hash(uint32(redirect), module, path) % img.slots
	default:
		return location{}, false
	}
	if slot >= img.slots {
		return location{}, false
	}
	// A perfect hash sends unknown names somewhere too.
	loc := img.location(slot)
	var buffer [256]byte
	return loc, string(img.text(loc[attrModule])) == module && string(img.appendPath(buffer[:0], loc)) == path
}

// hash is FNV-1 of "/module/path".
func hash(seed uint32, module, path string) uint32 {
	for _, part := range [...]string{"/", module, "/", path} {
		for i := range len(part) {
			seed = seed*hashPrime ^ uint32(part[i])
		}
	}
	return seed & 0x7FFFFFFF
}

// word reads from a table of 32-bit words, which are in the byte order of the JDK's platform.
func word(table []byte, index uint32) uint32 { return binary.NativeEndian.Uint32(table[4*int(index):]) }
