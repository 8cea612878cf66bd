package format

import (
	"cmp"
	"encoding"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/placespan/placespan/format/internal/jsonscan"
	"github.com/placespan/placespan/format/internal/source"
	"github.com/placespan/placespan/internal/unit"
	"github.com/placespan/placespan/schedule/rules"
)

const rulesFormat = "placespan-rules/v1"

// WriteRules writes a classifier system's rules as JSON, each with its sentence.
func WriteRules(w io.Writer, learned []rules.Rule) error {
	type entry struct {
		If       rules.Condition `json:"if"`
		Then     rules.Action    `json:"then"`
		Strength float64         `json:"strength"`
		Reads    string          `json:"reads"`
	}
	file := struct {
		Format string  `json:"format"`
		Rules  []entry `json:"rules"`
	}{Format: rulesFormat}
	for _, rule := range learned {
		file.Rules = append(file.Rules, entry{rule.Condition, rule.Action, rule.Strength, rule.String()})
	}
	if err := json.MarshalWrite(w, file, jsontext.WithIndent("  ")); err != nil {
		return err
	}
	_, err := fmt.Fprintln(w)
	return err
}

// ReadRulesFile reads what [WriteRules] wrote.
func ReadRulesFile(path string) ([]rules.Rule, error) {
	f, err := source.Open(path)
	if err != nil {
		return nil, err
	}
	var loaded []rules.Rule
	c := jsonscan.New(f)
	c.Fail(cmp.Or(f.RequireText(), f.RequireUTF8()))
	rulesObject.Read(&c, &c, &loaded)
	if c.End(); c.Err != nil {
		return nil, c.Err
	}
	if err := rules.Validate(loaded); err != nil {
		return nil, f.Errorf(source.Nowhere, "%v", err)
	}
	return loaded, nil
}

var rulesObject = jsonscan.Object[*cursor, []rules.Rule]{Name: "a file of rules", Fields: []jsonscan.Field[*cursor, []rules.Rule]{
	{Key: "format", Required: true, Read: func(c *cursor, _ *[]rules.Rule) {
		if at, version := c.Offset(), c.Text(); version != rulesFormat {
			c.Failf(at, "the file is in format %s; give one that --save-rules wrote, in %s", source.Quote(version), rulesFormat)
		}
	}},
	{Key: "rules", Required: true, Read: func(c *cursor, loaded *[]rules.Rule) {
		outline := c.Outline()
		after := c.Mark()
		*loaded = jsonscan.ReadList(c, &outline, rules.Most, func(c *cursor) func(*rules.Rule) {
			return func(rule *rules.Rule) { ruleObject.Read(c, c, rule) }
		})
		c.Seek(after)
	}},
}}

var ruleObject = jsonscan.Object[*cursor, rules.Rule]{Name: "a rule", Fields: []jsonscan.Field[*cursor, rules.Rule]{
	{Key: "if", Required: true, Read: func(c *cursor, r *rules.Rule) { readText(c, &r.Condition) }},
	{Key: "then", Required: true, Read: func(c *cursor, r *rules.Rule) { readText(c, &r.Action) }},
	{Key: "strength", Required: true, Read: func(c *cursor, r *rules.Rule) { r.Strength = c.Signed(unit.Number) }},
	{Key: "reads", Read: func(c *cursor, _ *rules.Rule) { c.Text() }},
}}

func readText(c *cursor, into encoding.TextUnmarshaler) {
	at := c.Offset()
	if err := into.UnmarshalText([]byte(c.Text())); err != nil {
		c.Failf(at, "%v", err)
	}
}
