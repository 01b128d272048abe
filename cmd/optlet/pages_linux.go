package main

import "syscall"

// preferHugePages spares the kernel a fault for each small page of a fresh buffer.
func preferHugePages(buffer []byte) {
	_ = syscall.Madvise(buffer[:cap(buffer)], syscall.MADV_HUGEPAGE) // it is only advice
}
