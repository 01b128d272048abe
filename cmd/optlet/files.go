package main

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/optlet/optlet"
	"github.com/optlet/optlet/internal/command"
)

// readInput returns a file with zeros after it, which saves the reader a copy.
// It stops a byte past the limit on size.
func readInput(path string) ([]byte, error) {
	file := os.Stdin
	if path != command.Standard {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		defer file.Close()
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	const enough = optlet.MaxSourceSize + 1
	if info.Size() >= enough {
		return make([]byte, enough), nil // untouched pages cost nothing
	}
	prepareHeap(info.Size())
	// ReadFrom keeps bytes.MinRead bytes spare, which is more than optlet.SourcePadding.
	// A pipe's buffer doubles. From this size it ends just past the limit, and not at twice that.
	const leastRoom = enough >> 14 * 17 / 16
	text := bytes.NewBuffer(make([]byte, 0, max(info.Size()+bytes.MinRead, leastRoom)))
	_, err = text.ReadFrom(io.LimitReader(file, enough))
	return text.Bytes(), err
}

// writeOutput replaces a regular file only once all of the new one is written.
// Devices and pipes are written in place.
func writeOutput(path string, text io.WriterTo) error {
	if path == command.Standard {
		_, err := text.WriteTo(os.Stdout)
		return err
	}
	info, err := os.Stat(path)
	switch {
	case err == nil && !info.Mode().IsRegular():
		err = writeFile(path, 0, nil, text)
	case err == nil || errors.Is(err, fs.ErrNotExist):
		err = replace(followLinks(path), info, text)
	}
	if err != nil {
		return &fs.PathError{Op: "write", Path: path, Err: errors.Unwrap(err)}
	}
	return nil
}

// replace keeps the permissions of the old file, if there is one.
func replace(path string, old fs.FileInfo, text io.WriterTo) error {
	folder, _ := filepath.Split(path)
	temporary := folder + ".optlet-" + strconv.FormatUint(rand.Uint64(), 36)
	err := writeFile(temporary, os.O_CREATE|os.O_EXCL, old, text)
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error is the one to report
	}
	return err
}

func writeFile(path string, flags int, like fs.FileInfo, text io.WriterTo) error {
	file, err := os.OpenFile(path, os.O_WRONLY|flags, 0o666)
	if err != nil {
		return err
	}
	if like != nil {
		_ = file.Chmod(like.Mode().Perm()) // some file systems have no permissions
	}
	_, err = text.WriteTo(file)
	return cmp.Or(err, file.Close())
}

// followLinks returns the path that a chain of symbolic links ends at, which need
// not exist. Paths are not cleaned, since ".." after a linked folder is not lexical.
func followLinks(path string) string {
	for {
		target, err := os.Readlink(path)
		if err != nil {
			return path
		}
		if folder, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = folder + target
		}
		path = target
	}
}
