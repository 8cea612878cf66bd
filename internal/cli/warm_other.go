//go:build !linux

package cli

func warmHeap(int) {}
