// Command generate writes the AVX2 and AVX-512 kernels of package simd. It is a module of
// its own so that users of placespan do not depend on avo.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const vectorBytes = 32

// width is a size of vector, and the suffix of the kernels that use it.
type width struct {
	suffix string
	bytes  int
	vector func() reg.VecVirtual
}

var (
	avx2   = width{"", vectorBytes, build.YMM}
	avx512 = width{"x16", 2 * vectorBytes, build.ZMM}
)

// lane is an element type and its instructions.
type lane struct {
	bits      string
	shift     uint8 // log2 of its bytes
	add, sub  func(...operand.Op)
	broadcast func(...operand.Op)
	// multiply returns the low bits of each lane's product.
	multiply func(w width, a operand.Mem, b reg.VecVirtual) reg.VecVirtual
}

func main() {
	build.ConstraintExpr("!purego")
	for _, l := range []lane{
		{"32", 2, build.VPADDD, build.VPSUBD, build.VPBROADCASTD, multiply32},
		{"64", 3, build.VPADDQ, build.VPSUBQ, build.VPBROADCASTQ, multiply64},
	} {
		addDifference(l)
		addScaledRows(l, avx2)
		addScaledRows(l, avx512)
	}
	addCrossProducts(avx2)
	addCrossProducts(avx512)
	firstBelow()
	maxPlus()
	minPlus()
	build.Generate()
}

func multiply32(w width, a operand.Mem, b reg.VecVirtual) reg.VecVirtual {
	product := w.vector()
	build.VPMULLD(a, b, product)
	return product
}

// multiply64 builds the product from 32-bit halves, as AVX2 has no wider multiply.
func multiply64(w width, a operand.Mem, b reg.VecVirtual) reg.VecVirtual {
	low, high, cross := w.vector(), w.vector(), w.vector()
	if w.bytes == avx512.bytes {
		build.VPMULLQ(a, b, low)
		return low
	}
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
func eachVector(w width, bytes reg.Register, body func(at func(base reg.Register) operand.Mem)) {
	offset := build.GP64()
	build.XORQ(offset, offset)
	build.Label("vector")
	body(func(base reg.Register) operand.Mem { return operand.Mem{Base: base, Index: offset, Scale: 1} })
	build.ADDQ(operand.U8(w.bytes), offset)
	build.CMPQ(offset, bytes)
	build.JB(operand.LabelRef("vector"))
}

func addDifference(l lane) {
	build.TEXT("addDifference"+l.bits, build.NOSPLIT, "func(row, plus, minus []int"+l.bits+")")
	build.Pragma("noescape")
	row, plus, minus := base("row"), base("plus"), base("minus")
	eachVector(avx2, byteLength("row", l), func(at func(reg.Register) operand.Mem) {
		sum := build.YMM()
		build.VMOVDQU(at(row), sum)
		l.add(at(plus), sum, sum)
		l.sub(at(minus), sum, sum)
		build.VMOVDQU(sum, at(row))
	})
	build.VZEROUPPER()
	build.RET()
}

func addScaledRows(l lane, w width) {
	build.TEXT("addScaledRows"+l.bits+w.suffix, build.NOSPLIT, "func(table, change []int"+l.bits+", rows []int32, weights []int64)")
	build.Pragma("noescape")
	table, change, rows, weights := base("table"), base("change"), base("rows"), base("weights")
	stride, left := byteLength("change", l), build.Load(build.Param("rows").Len(), build.GP64())
	row, weight := build.GP64(), w.vector()
	build.Label("row")
	build.MOVLQSX(operand.Mem{Base: rows}, row)
	build.IMULQ(stride, row)
	build.ADDQ(table, row)
	l.broadcast(operand.Mem{Base: weights}, weight)
	eachVector(w, stride, func(at func(reg.Register) operand.Mem) {
		sum := l.multiply(w, at(change), weight)
		l.add(at(row), sum, sum)
		build.VMOVUPS(sum, at(row))
	})
	build.ADDQ(operand.U8(4), rows)
	build.ADDQ(operand.U8(8), weights)
	build.DECQ(left)
	build.JNZ(operand.LabelRef("row"))
	build.VZEROUPPER()
	build.RET()
}

// addCrossProducts keeps a vector of each factor in registers while it passes down the rows.
func addCrossProducts(w width) {
	build.TEXT("addCrossProducts32"+w.suffix, build.NOSPLIT, "func(table []int32, stride int, f, g []int32)")
	build.Pragma("noescape")
	table, f, g := base("table"), base("f"), base("g")
	size, stride := byteLength("table", lane{shift: 2}), build.Load(build.Param("stride"), build.GP64())
	build.SHLQ(operand.U8(2), stride)
	build.ADDQ(table, size)
	eachVector(w, stride, func(at func(reg.Register) operand.Mem) {
		ownF, ownG, left, right := w.vector(), w.vector(), w.vector(), w.vector()
		cell, otherF, otherG := build.GP64(), build.GP64(), build.GP64()
		build.VMOVUPS(at(f), ownF)
		build.VMOVUPS(at(g), ownG)
		build.LEAQ(at(table), cell)
		build.LEAQ(at(f), otherF)
		build.LEAQ(at(g), otherG)
		build.Label("row")
		build.ADDQ(operand.U8(4), otherF)
		build.ADDQ(operand.U8(4), otherG)
		build.VPSUBD(operand.Mem{Base: otherF}, ownF, left)
		build.VPSUBD(operand.Mem{Base: otherG}, ownG, right)
		build.VPMULLD(left, right, left)
		build.VPADDD(operand.Mem{Base: cell}, left, left)
		build.VMOVUPS(left, operand.Mem{Base: cell})
		build.ADDQ(stride, cell)
		build.CMPQ(cell, size)
		build.JB(operand.LabelRef("row"))
	})
	build.VZEROUPPER()
	build.RET()
}

func firstBelow() {
	build.TEXT("firstBelow32", build.NOSPLIT, "func(values []int32, scale float32, limits []float32) int")
	build.Pragma("noescape")
	values, limits, count := base("values"), base("limits"), build.Load(build.Param("values").Len(), build.GP64())
	scale, index, masks := build.YMM(), build.GP64(), []reg.GPVirtual{build.GP64(), build.GP64()}
	parameter, _ := build.Param("scale").Resolve()
	build.VBROADCASTSS(parameter.Addr, scale)
	build.XORQ(index, index)
	build.Label("line")
	for h, mask := range masks {
		const lessThan = 1
		value, limit := build.YMM(), build.YMM()
		build.VCVTDQ2PS(operand.Mem{Base: values, Index: index, Scale: 4, Disp: h * vectorBytes}, value)
		build.VMULPS(operand.Mem{Base: limits, Index: index, Scale: 4, Disp: h * vectorBytes}, scale, limit)
		build.VCMPPS(operand.U8(lessThan), limit, value, value)
		build.VMOVMSKPS(value, mask.As32())
	}
	build.SHLQ(operand.U8(8), masks[1])
	build.ORQ(masks[1], masks[0])
	build.JNZ(operand.LabelRef("found"))
	build.ADDQ(operand.U8(16), index)
	build.CMPQ(index, count)
	build.JB(operand.LabelRef("line"))
	build.JMP(operand.LabelRef("done"))
	build.Label("found")
	build.TZCNTQ(masks[0], masks[0])
	build.ADDQ(masks[0], index)
	build.Label("done")
	build.Store(index, build.ReturnIndex(0))
	build.VZEROUPPER()
	build.RET()
}

func maxPlus() {
	build.TEXT("maxPlus32", build.NOSPLIT, "func(most, plain, raised []float32, gain float32)")
	build.Pragma("noescape")
	most, plain, raised, gain := base("most"), base("plain"), base("raised"), build.YMM()
	parameter, _ := build.Param("gain").Resolve()
	build.VBROADCASTSS(parameter.Addr, gain)
	eachVector(avx2, byteLength("most", lane{shift: 2}), func(at func(reg.Register) operand.Mem) {
		sum := build.YMM()
		build.VADDPS(at(raised), gain, sum)
		build.VMAXPS(at(plain), sum, sum)
		build.VMOVUPS(sum, at(most))
	})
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
