//go:build !purego

package simd

import "golang.org/x/sys/cpu"

var (
	accelerated = cpu.X86.HasAVX2
	// VBMI2 marks the processors that run AVX-512 without slowing their clock much.
	doubled = cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VBMI2
)
