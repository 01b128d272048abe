//go:build !linux

package main

func preferHugePages(int64) bool { return false }
