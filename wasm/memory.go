//go:build wasip1

package main

import (
	"runtime"
	"unsafe"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/wasm/wire"
)

// The buffers are kept from call to call.
var inbox, outbox []byte

// largeInput is the size of an input whose garbage is worth a collection of its own.
const largeInput = 1 << 20

// reserve returns room for a request and its source.
func reserve(size int) []byte {
	// All that the last call made is garbage now, so this is the cheapest moment to collect.
	if len(inbox) > largeInput {
		runtime.GC()
	}
	inbox = withRoom(&inbox, size+optlet.SourcePadding)[:size]
	return inbox
}

// withRoom returns an empty buffer of at least a size: the old one, if it will do.
func withRoom(buffer *[]byte, size int) []byte {
	if size > cap(*buffer) {
		*buffer = nil
		*buffer = make([]byte, 0, size+size/32)
	}
	return (*buffer)[:0]
}

// receive decodes the request in the inbox, and returns the source that follows it.
func receive(requestSize, sourceSize uint32, request wire.Request) ([]byte, error) {
	end := int(requestSize) + int(sourceSize)
	if end > len(inbox) {
		return nil, &optlet.UsageError{Message: "the request and the source are larger than the room that input gave"}
	}
	source := inbox[requestSize:end]
	clear(source[len(source):min(cap(source), len(source)+optlet.SourcePadding)])
	return source, wire.Decode(inbox[:requestSize], request)
}

// send lays out a reply: the number of parts, and then each part's size and
// bytes. The parts are the JSON, the IR (empty if there is none) and the texts.
// Numbers are 32-bit and little-endian.
func send(reply wire.Reply, ir *optlet.Text, texts ...string) unsafe.Pointer {
	if ir == nil {
		ir = new(optlet.Text)
	}
	json, irSize, parts := wire.Write(reply), ir.Len(), 2+len(texts)
	size := 4 + 4*parts + json.Size() + irSize
	for _, text := range texts {
		size += len(text)
	}
	out := appendNumber(withRoom(&outbox, size), parts)
	out = appendNumber(out, json.Size())
	out = append(out, json.Buffer.BuildBytes(out[len(out):])...) // a long one is built in place
	out = ir.AppendTo(appendNumber(out, irSize))
	for _, text := range texts {
		out = append(appendNumber(out, len(text)), text...)
	}
	return unsafe.Pointer(unsafe.SliceData(out))
}

func appendNumber(out []byte, n int) []byte {
	return append(out, byte(n), byte(n>>8), byte(n>>16), byte(n>>24))
}
