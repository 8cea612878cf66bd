package kubeapi

import (
	"cmp"
	"errors"
	"reflect"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/source"
)

// Decode reads the value at a cursor, which messages call key, into a type of the API.
func Decode[T any](c *jsonscan.Cursor, key string, into *T) error {
	return decode(c.File, part{c.Offset(), c.Raw()}, key, into)
}

// decode reports a fault by its path and line. It quotes only what was meant as a number.
func decode[T any](f *source.File, p part, key string, into *T) error {
	if p.text == "" {
		return nil
	}
	err := json.Unmarshal([]byte(p.text), into, scalars)
	if fault, ok := errors.AsType[*json.SemanticError](err); ok {
		path := key + strings.ReplaceAll(string(fault.JSONPointer), "/", ".")
		if bad, ok := errors.AsType[badScalar](err); ok {
			return f.Errorf(p.offset+int(fault.ByteOffset), "%s is %s", path, bad)
		}
		return f.Errorf(p.offset+int(fault.ByteOffset), "%s has the wrong form; give %s", path, cmp.Or(forms[fault.GoType.Kind()], "a map"))
	}
	if fault, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return f.Errorf(p.offset+int(fault.ByteOffset), "%s cannot be read: %v", key, fault.Err)
	}
	return err
}

var forms = map[reflect.Kind]string{reflect.Slice: "a list", reflect.String: "text"}

// badScalar is a value, and what to give in its place.
type badScalar struct{ text, wanted string }

func (b badScalar) Error() string { return source.Quote(b.text) + "; give " + b.wanted }

// scalars takes numbers and truth values in quotes too, as converted YAML has them.
var scalars = json.WithUnmarshalers(json.JoinUnmarshalers(
	scalar("true or false", parseBool),
	scalar("a whole number, 0 or more", func(text string) (int32, bool) {
		number, err := strconv.ParseInt(text, 10, 32)
		return int32(number), err == nil && number >= 0
	}),
	scalar("a whole number", func(text string) (int64, bool) {
		number, err := strconv.ParseInt(text, 10, 64)
		return number, err == nil
	}),
	scalar("a quantity from 0 to 1P, such as 500m or 2Gi", parseQuantity),
	scalar("a number of pods, or a share such as 25%", func(text string) (intstr.IntOrString, bool) {
		_, err := strconv.ParseUint(strings.TrimSuffix(text, "%"), 10, 31)
		return intstr.Parse(text), err == nil
	}),
))

func scalar[T any](wanted string, parse func(string) (T, bool)) *json.Unmarshalers {
	return json.UnmarshalFunc(func(raw []byte, into *T) error {
		text, ok := strings.Trim(string(raw), `"`), true
		if text != "null" {
			*into, ok = parse(strings.TrimSpace(text))
		}
		if !ok {
			return badScalar{text, wanted}
		}
		return nil
	})
}

// parseBool follows YAML 1.1, as kubectl does.
func parseBool(text string) (value, ok bool) {
	switch strings.ToLower(text) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

const (
	// maxQuantity keeps thousandths of a quantity inside an int64.
	maxQuantity = 1e15
	// maxExponent is the length of the longest exponent, since Kubernetes' parser would expand any.
	maxExponent = len("e+99")
)

func parseQuantity(text string) (resource.Quantity, bool) {
	if at := strings.IndexAny(text, "eE"); at >= 0 && len(text)-at > maxExponent {
		return resource.Quantity{}, false
	}
	quantity, err := resource.ParseQuantity(text)
	return quantity, err == nil && quantity.Sign() >= 0 && quantity.CmpInt64(maxQuantity) <= 0
}
