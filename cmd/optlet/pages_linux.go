package main

import "syscall"

// preferHugePages asks for huge pages under a new buffer, and reports whether the kernel has them.
func preferHugePages(size int64) bool {
	return syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) == nil
}
