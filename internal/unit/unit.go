// Package unit reads and writes numbers as people do: 500m, 32Gi, 1h30m, 3%. What
// is read is always the float64 nearest to the exact decimal value.
//
// Negative, infinite and NaN values are returned as they are, for the caller to
// count. An error's text completes a sentence that begins with the value.
package unit

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/placespan/placespan/internal/lazy"
)

var (
	errNumber   = errors.New("is not a number; write it as in 12, 0.5 or 1e6")
	errAmount   = errors.New("is not an amount; write it as in 12, 0.5, 500m, 10MB or 32Gi")
	errRate     = errors.New("is not a rate; write it as in 12, 0.5, 100M or 1GB/s")
	errDuration = errors.New("is not a time; write it as in 12, 0.5, 250ms, 90s, 5m or 1h30m")
	errShare    = errors.New("is not a share; write it as in 3% or 0.03")
)

// exactDigits is how many decimal digits a float64 always holds exactly.
const exactDigits = 15

// Digits reads a short run of digits, which is what most numbers are.
func Digits(text string) (value int64, ok bool) {
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		value = value*10 + int64(digit)
	}
	return value, text != "" && len(text) <= exactDigits
}

// Number reads a number without a unit.
func Number(text string) (float64, error) {
	if value, ok := Digits(text); ok {
		return float64(value), nil
	}
	text = strings.TrimSpace(text)
	if value, err := strconv.ParseFloat(text, 64); err == nil || errors.Is(err, strconv.ErrRange) {
		return value, nil
	}
	switch strings.ToLower(text) { // as YAML spells them
	case ".inf", "+.inf":
		return math.Inf(1), nil
	case "-.inf":
		return math.Inf(-1), nil
	case ".nan":
		return math.NaN(), nil
	}
	return 0, errNumber
}

// scale is a power of ten times a power of two.
type scale struct{ tens, twos int }

var scaleOf = map[string]scale{
	"": {}, "n": {tens: -9}, "u": {tens: -6}, "m": {tens: -3},
	"k": {tens: 3}, "K": {tens: 3}, "M": {tens: 6}, "G": {tens: 9}, "T": {tens: 12}, "P": {tens: 15},
	"Ki": {twos: 10}, "Mi": {twos: 20}, "Gi": {twos: 30}, "Ti": {twos: 40}, "Pi": {twos: 50},
}

// Amount reads a number with an optional decimal or binary prefix, and B for bytes.
func Amount(text string) (float64, error) {
	if value, err := Number(text); err == nil {
		return value, nil
	}
	text = strings.TrimSpace(text)
	end := strings.LastIndexAny(text, "0123456789.") + 1
	prefix, bytes := strings.CutSuffix(strings.TrimSpace(text[end:]), "B")
	by, known := scaleOf[prefix]
	value, ok := shifted(text[:end], by.tens)
	if !known || !ok || bytes && by.tens < 0 {
		return 0, errAmount
	}
	return math.Ldexp(value, by.twos), nil
}

// shifted moves the decimal point before it rounds.
func shifted(number string, places int) (float64, bool) {
	value, err := strconv.ParseFloat(number+"e"+strconv.Itoa(places), 64)
	return value, err == nil
}

// Rate reads an amount with an optional "/s".
func Rate(text string) (float64, error) {
	value, err := Amount(strings.TrimSuffix(strings.TrimSpace(text), "/s"))
	if err != nil {
		return 0, errRate
	}
	return value, nil
}

// Share reads a percentage, or a fraction below 1. A bare 3 could mean either.
func Share(text string) (float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	value, err := Number(number)
	ok := err == nil && value < 1
	if percent {
		value, ok = shifted(strings.TrimSpace(number), -2)
	}
	if !ok || value < 0 {
		return 0, errShare
	}
	return value, nil
}

var nanosecondsOf = map[string]int64{
	"ns": 1, "us": 1e3, "µs": 1e3, "μs": 1e3, "ms": 1e6, "s": 1e9, "m": 60e9, "min": 60e9, "h": 3600e9, "d": 86400e9,
}

var durationPart = lazy.Regexp(`^(\d{1,30}(?:\.\d{0,30})?|\.\d{1,30}) *(\pL+) *`)

// Duration reads a number, or a sum of numbers with units of time, as seconds.
// Unlike a time.Duration, it keeps what is below a nanosecond or above 292 years.
func Duration(text string) (float64, error) {
	if value, err := Number(text); err == nil {
		return value, nil
	}
	if seconds, ok := shortDuration(text); ok {
		return seconds, nil
	}
	rest, negative := strings.CutPrefix(strings.TrimSpace(text), "-")
	var sum, term big.Rat
	for more := true; more; more = rest != "" {
		part := durationPart().FindStringSubmatch(rest)
		if part == nil || nanosecondsOf[part[2]] == 0 {
			return 0, errDuration
		}
		term.SetString(part[1])
		sum.Add(&sum, term.Mul(&term, big.NewRat(nanosecondsOf[part[2]], 1e9)))
		rest = rest[len(part[0]):]
	}
	if negative {
		sum.Neg(&sum)
	}
	seconds, _ := sum.Float64()
	return seconds, nil
}

// shortDuration reads one short number with its unit, without big numbers: the
// quotient of two whole numbers that a float64 holds is rounded correctly.
func shortDuration(text string) (seconds float64, ok bool) {
	end := strings.LastIndexAny(text, "0123456789") + 1
	whole, fraction, _ := strings.Cut(text[:end], ".")
	digits, ok := Digits(whole + fraction)
	milliseconds := nanosecondsOf[strings.TrimSpace(text[end:])] / 1e6
	product := float64(digits) * float64(milliseconds)
	return product / math.Pow10(len(fraction)+3), ok && milliseconds > 0 && product < 1<<53
}
