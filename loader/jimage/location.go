package jimage

import "bytes"

// The attributes of a location. The first four are offsets of strings: /module/parent/base.extension.
const (
	attrEnd = iota
	attrModule
	attrParent
	attrBase
	attrExtension
	attrOffset
	attrCompressedSize
	attrSize
	attrCount
)

type location [attrCount]uint64

// location decodes a slot's attributes: each is a byte of kind and length, then a big-endian value.
// A damaged location comes back empty, and so matches no name.
func (img *Image) location(slot uint32) location {
	var loc location
	stream := img.locations[min(uint64(word(img.offsets, slot)), uint64(len(img.locations))):]
	for len(stream) > 0 {
		kind, length := stream[0]>>3, int(stream[0]&7)+1
		if kind == attrEnd {
			return loc
		}
		if kind >= attrCount || length >= len(stream) {
			break
		}
		for _, b := range stream[1 : 1+length] {
			loc[kind] = loc[kind]<<8 | uint64(b)
		}
		stream = stream[1+length:]
	}
	return location{}
}

func (img *Image) text(offset uint64) []byte {
	text, _, _ := bytes.Cut(img.strings[min(offset, uint64(len(img.strings))):], []byte{0})
	return text
}

func (img *Image) appendPath(path []byte, loc location) []byte {
	if parent := img.text(loc[attrParent]); len(parent) > 0 {
		path = append(append(path, parent...), '/')
	}
	path = append(path, img.text(loc[attrBase])...)
	if extension := img.text(loc[attrExtension]); len(extension) > 0 {
		path = append(append(path, '.'), extension...)
	}
	return path
}

func (img *Image) content(loc location) ([]byte, bool) {
	start, size, limit := loc[attrOffset], loc[attrSize], uint64(len(img.resources))
	if loc[attrCompressedSize] != 0 || start > limit || size > limit-start {
		return nil, false
	}
	return img.resources[start : start+size : start+size], true
}
