package native

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"
	"go.yaml.in/yaml/v4"
)

var update = flag.Bool("update", false, "write the JSON Schema instead of comparing it")

const schemaPath = "../../../schema/problem.schema.json"

type schema = jsonschema.Schema

// shape reads a field's Shape: the name of a definition, "[]x" for a list of x,
// "{}x" for a map of x, or several of these with "|" between them.
func shape(text string) *schema {
	if strings.Contains(text, "|") {
		choice := &schema{}
		for option := range strings.SplitSeq(text, "|") {
			choice.AnyOf = append(choice.AnyOf, shape(option))
		}
		return choice
	}
	if item, ok := strings.CutPrefix(text, "[]"); ok {
		return &schema{Type: "array", Items: shape(item)}
	}
	if value, ok := strings.CutPrefix(text, "{}"); ok {
		return &schema{Type: "object", AdditionalProperties: shape(value)}
	}
	return &schema{Ref: "#/$defs/" + text}
}

func objectSchema[T any](o object[T]) *schema {
	s := &schema{Type: "object", Properties: map[string]*schema{}, AdditionalProperties: &schema{Not: &schema{}}}
	for _, field := range o.Fields {
		property := shape(field.Shape)
		property.Description = field.Doc
		s.Properties[field.Key], s.PropertyOrder = property, append(s.PropertyOrder, field.Key)
		if field.Required {
			s.Required = append(s.Required, field.Key)
		}
	}
	return s
}

func problemSchema() *schema {
	const number = `(\d+\.?\d*|\.\d+)`
	const amount = `^` + number + `([eE][-+]?\d+| *([num]|([kKMGTP]|[KMGTP]i)?B?))`
	numberOrText := []string{"number", "string"}
	s := objectSchema(documentObject)
	s.Schema, s.Title = "https://json-schema.org/draft/2020-12/schema", "A placespan problem or platform"
	s.Defs = map[string]*schema{
		"text":           {Types: []string{"string", "number", "boolean"}},
		"name":           {Types: []string{"string", "number", "boolean"}, MinLength: new(1)},
		"amount":         {Types: numberOrText, Minimum: new(0.0), Pattern: amount + `$`},
		"rate":           {Types: numberOrText, ExclusiveMinimum: new(0.0), Pattern: amount + `(/s)?$`},
		"time":           {Types: numberOrText, Minimum: new(0.0), Pattern: `^(` + number + `([eE][-+]?\d+)?|(` + number + ` *(ns|us|µs|μs|ms|s|m|min|h|d) *)+)$`},
		"share":          {Types: numberOrText, Minimum: new(0.0), ExclusiveMaximum: new(1.0), Pattern: `^` + number + ` *%?$`},
		"count":          {Type: "integer", Minimum: new(0.0)},
		"positive-count": {Type: "integer", Minimum: new(1.0)},
		"routing":        {Enum: []any{"even", "local"}},
		"pair":           {Type: "array", Items: shape("name"), MinItems: new(2), MaxItems: new(2)},
		"amounts":        shape("amount|row"),
		"row":            shape("[]amount|{}amount"),
		"matrix":         shape("[]row|{}row"),
		"edge":           shape("dependency|traffic"),
		"processor":      objectSchema(processorObject),
		"network":        objectSchema(networkObject),
		"link":           objectSchema(linkObject),
		"level":          objectSchema(levelObject),
		"task":           objectSchema(taskObject),
		"dependency":     objectSchema(dependencyObject),
		"module":         objectSchema(moduleObject),
		"spread":         objectSchema(spreadObject),
		"traffic":        objectSchema(trafficObject),
		"rule":           objectSchema(ruleObject),
	}
	return s
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestSchemaIsCurrent(t *testing.T) {
	want := append(must(json.MarshalIndent(problemSchema(), "", "  ")), '\n')
	if *update {
		if err := os.WriteFile(schemaPath, want, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if !bytes.Equal(must(os.ReadFile(schemaPath)), want) {
		t.Error("the schema is out of date; run go generate ./format/...")
	}
}

func TestSchemaJudgesProblems(t *testing.T) {
	resolved := must(problemSchema().Resolve(nil))
	for text, valid := range map[string]bool{
		string(must(os.ReadFile("../../testdata/samples/yaml-schedule/schedule.yaml"))): true,
		string(must(os.ReadFile("../../testdata/samples/yaml-place/place.yaml"))):       true,
		"tasks: [{name: a, wok: 1}]":        false,
		"tasks: [{name: a, work: 1Gi}]":     false,
		"tasks: [{work: 1}]":                false,
		"processors: [{name: a, speed: 0}]": false,
	} {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		if err := resolved.Validate(document); (err == nil) != valid {
			t.Errorf("%s: got %v, want valid = %v", text, err, valid)
		}
	}
}
