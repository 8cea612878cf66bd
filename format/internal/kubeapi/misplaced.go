package kubeapi

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// homes gives the keys that bear on placement by where they belong under a controller's spec.
var homes = []struct {
	path string
	keys []string
}{
	{"", []string{"replicas", "template"}},
	{".template", nil},
	{".template.spec.containers", []string{"resources"}},
	{".template.spec.containers.resources", []string{"requests", "limits"}},
	{".template.spec", []string{"containers", "initContainers", "nodeSelector", "affinity", "tolerations", "topologySpreadConstraints", "resources"}},
}

// findMisplaced reports a key of a controller that is misspelt or wrongly indented.
// Unknown keys are passed over, as newer versions add them, and such a one would be lost with those.
func (o *Object) findMisplaced(spec part) error {
	decoder := jsontext.NewDecoder(strings.NewReader(spec.text))
	for token, err := decoder.ReadToken(); err == nil; token, err = decoder.ReadToken() {
		if kind, count := decoder.StackIndex(decoder.StackDepth()); kind != '{' || count%2 == 0 {
			continue
		}
		key, path := token.String(), ""
		for step := range decoder.StackPointer().Parent().Tokens() {
			if strings.Trim(step, "0123456789") != "" {
				path += "." + step
			}
		}
		switch meant, known := homeOf(path, key); {
		case !known:
			_ = decoder.SkipValue() // a fault ends the loop, and decoding reports it
		case meant != "":
			return o.file.Errorf(spec.offset+int(decoder.InputOffset()), "Kubernetes has no spec%s.%s; write it as spec%s", path, key, meant)
		}
	}
	return nil
}

// homeOf returns the path that a key was meant to have, or "" if it is right or like none.
func homeOf(path, key string) (meant string, knownPath bool) {
	plain := func(key string) string {
		return strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(key, "_", "")), "s")
	}
	for _, home := range homes {
		if knownPath = knownPath || home.path == path; home.path == path && slices.Contains(home.keys, key) {
			return "", true
		}
		if i := slices.IndexFunc(home.keys, func(right string) bool { return plain(right) == plain(key) }); i >= 0 && meant == "" {
			meant = home.path + "." + home.keys[i]
		}
	}
	return meant, knownPath
}
