package kube

import (
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// amounts counts CPU in thousandths, as the scheduler does, and other resources in units.
type amounts map[corev1.ResourceName]int64

// assumed stands in for a missing request. It is what the scheduler assumes when it ranks nodes.
var assumed = amounts{corev1.ResourceCPU: 100, corev1.ResourceMemory: 200 << 20}

// portPrefix starts the name of a host port as a resource, of which each node has one.
const portPrefix = "port "

func amountsOf(list corev1.ResourceList) amounts {
	a := make(amounts, len(list)+1)
	for name, quantity := range list {
		switch {
		case quantity.IsZero():
		case name == corev1.ResourceCPU:
			a[name] = quantity.MilliValue()
		default:
			a[name] = quantity.Value()
		}
	}
	return a
}

func (a amounts) add(other amounts, times int) {
	for name, amount := range other {
		a[name] += amount * int64(times)
	}
}

// covers reports whether a has at least so many times the other's amounts.
func (a amounts) covers(other amounts, times int) bool {
	for name, amount := range other {
		if a[name] < amount*int64(times) {
			return false
		}
	}
	return true
}

func (a amounts) hasPort() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(a)), isPort)
}

func isPort(name corev1.ResourceName) bool { return strings.HasPrefix(string(name), portPrefix) }

// inUnits returns an amount with CPU in cores.
func inUnits(name corev1.ResourceName, amount int64) float64 {
	if name == corev1.ResourceCPU {
		return float64(amount) / 1000
	}
	return float64(amount)
}

// overlay merges maps into a new one. The last value of a key wins.
func overlay[M ~map[K]V, K comparable, V any](layers ...M) M {
	merged := M{}
	for _, layer := range layers {
		maps.Copy(merged, layer)
	}
	return merged
}
