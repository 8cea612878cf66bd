// Command generate writes the AVX2 kernels of package simd. It is a module of
// its own so that users of placespan do not depend on avo.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

// lane is an element type and its instructions.
type lane struct {
	bits      string
	shift     uint8 // log2 of its bytes
	add, sub  func(...operand.Op)
	broadcast func(...operand.Op)
	// multiply returns the low bits of each lane's product.
	multiply func(a operand.Mem, b reg.VecVirtual) reg.VecVirtual
}

func main() {
	build.ConstraintExpr("!purego")
	for _, l := range []lane{
		{"32", 2, build.VPADDD, build.VPSUBD, build.VPBROADCASTD, multiply32},
		{"64", 3, build.VPADDQ, build.VPSUBQ, build.VPBROADCASTQ, multiply64},
	} {
		addDifference(l)
		addScaledRows(l)
	}
	minPlus()
	build.Generate()
}

func multiply32(a operand.Mem, b reg.VecVirtual) reg.VecVirtual {
	product := build.YMM()
	build.VPMULLD(a, b, product)
	return product
}

// multiply64 builds the product from 32-bit halves, as AVX2 has no wider multiply.
func multiply64(a operand.Mem, b reg.VecVirtual) reg.VecVirtual {
	low, high, cross := build.YMM(), build.YMM(), build.YMM()
	build.VMOVDQU(a, low)
	build.VPSRLQ(operand.U8(32), low, high)
	build.VPMULUDQ(high, b, high)
	build.VPSRLQ(operand.U8(32), b, cross)
	build.VPMULUDQ(low, cross, cross)
	build.VPADDQ(high, cross, cross)
	build.VPSLLQ(operand.U8(32), cross, cross)
	build.VPMULUDQ(low, b, low)
	build.VPADDQ(cross, low, low)
	return low
}

func base(slice string) reg.Register { return build.Load(build.Param(slice).Base(), build.GP64()) }

func byteLength(slice string, l lane) reg.Register {
	length := build.Load(build.Param(slice).Len(), build.GP64())
	build.SHLQ(operand.U8(l.shift), length)
	return length
}

// eachVector emits a loop over a positive number of bytes.
func eachVector(bytes reg.Register, body func(at func(base reg.Register) operand.Mem)) {
	offset := build.GP64()
	build.XORQ(offset, offset)
	build.Label("vector")
	body(func(base reg.Register) operand.Mem { return operand.Mem{Base: base, Index: offset, Scale: 1} })
	build.ADDQ(operand.U8(vectorBytes), offset)
	build.CMPQ(offset, bytes)
	build.JB(operand.LabelRef("vector"))
}

func addDifference(l lane) {
	build.TEXT("addDifference"+l.bits, build.NOSPLIT, "func(row, plus, minus []int"+l.bits+")")
	build.Pragma("noescape")
	row, plus, minus := base("row"), base("plus"), base("minus")
	eachVector(byteLength("row", l), func(at func(reg.Register) operand.Mem) {
		sum := build.YMM()
		build.VMOVDQU(at(row), sum)
		l.add(at(plus), sum, sum)
		l.sub(at(minus), sum, sum)
		build.VMOVDQU(sum, at(row))
	})
	build.VZEROUPPER()
	build.RET()
}

func addScaledRows(l lane) {
	build.TEXT("addScaledRows"+l.bits, build.NOSPLIT, "func(table, change []int"+l.bits+", rows []int32, weights []int64)")
	build.Pragma("noescape")
	table, change, rows, weights := base("table"), base("change"), base("rows"), base("weights")
	stride, left := byteLength("change", l), build.Load(build.Param("rows").Len(), build.GP64())
	row, weight := build.GP64(), build.YMM()
	build.Label("row")
	build.MOVLQSX(operand.Mem{Base: rows}, row)
	build.IMULQ(stride, row)
	build.ADDQ(table, row)
	l.broadcast(operand.Mem{Base: weights}, weight)
	eachVector(stride, func(at func(reg.Register) operand.Mem) {
		sum := l.multiply(at(change), weight)
		l.add(at(row), sum, sum)
		build.VMOVDQU(sum, at(row))
	})
	build.ADDQ(operand.U8(4), rows)
	build.ADDQ(operand.U8(8), weights)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("row"))
	build.VZEROUPPER()
	build.RET()
}

// minPlus keeps a cache line of the result in registers while it passes down the rows.
func minPlus() {
	build.TEXT("minPlus32", build.NOSPLIT, "func(least, offsets []float32, rows []int32, matrix []float32)")
	build.Pragma("noescape")
	least, offsets, rows, column := base("least"), base("offsets"), base("rows"), base("matrix")
	stride, count := byteLength("least", lane{shift: 2}), build.Load(build.Param("rows").Len(), build.GP64())
	left, index, row, offset := build.GP64(), build.GP64(), build.GP64(), build.YMM()
	halves := []reg.VecVirtual{build.YMM(), build.YMM()}
	build.MOVQ(stride, left)
	build.Label("line")
	for h, half := range halves {
		build.VMOVUPS(operand.Mem{Base: least, Disp: h * vectorBytes}, half)
	}
	build.XORQ(index, index)
	build.Label("row")
	build.MOVLQSX(operand.Mem{Base: rows, Index: index, Scale: 4}, row)
	build.IMULQ(stride, row)
	build.VBROADCASTSS(operand.Mem{Base: offsets, Index: index, Scale: 4}, offset)
	for h, half := range halves {
		sum := build.YMM()
		build.VADDPS(operand.Mem{Base: column, Index: row, Scale: 1, Disp: h * vectorBytes}, offset, sum)
		build.VMINPS(half, sum, half)
	}
	build.INCQ(index)
	build.CMPQ(index, count)
	build.JB(operand.LabelRef("row"))
	for h, half := range halves {
		build.VMOVUPS(half, operand.Mem{Base: least, Disp: h * vectorBytes})
	}
	build.ADDQ(operand.U8(2*vectorBytes), least)
	build.ADDQ(operand.U8(2*vectorBytes), column)
	build.SUBQ(operand.U8(2*vectorBytes), left)
	build.JNZ(operand.LabelRef("line"))
	build.VZEROUPPER()
	build.RET()
}
