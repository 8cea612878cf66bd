package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/placespan/placespan/internal/display"
	"github.com/placespan/placespan/internal/summary"
)

//go:embed page
var files embed.FS

// scripts are joined in this order, and share one scope.
var scripts = []string{"dom.js", "charts.js", "timeline.js", "gantt.js", "graph.js", "board.js", "main.js"}

// page is all that the script draws. Each type here has a twin of the same name in the script.
type page struct {
	Title    string     `json:"title"`
	Lead     string     `json:"lead"`
	Figures  [][]string `json:"figures"`
	Notes    []string   `json:"notes"`
	Sections []section  `json:"sections"`
}

// section holds one view. Two that are not Wide share a row.
type section struct {
	Title  string     `json:"title"`
	About  string     `json:"about"`
	Wide   bool       `json:"wide,omitzero"`
	Gantt  *gantt     `json:"gantt,omitzero"`
	Graph  *taskGraph `json:"graph,omitzero"`
	Board  *board     `json:"board,omitzero"`
	Matrix *matrix    `json:"matrix,omitzero"`
	Lines  *lines     `json:"lines,omitzero"`
	Boxes  *boxes     `json:"boxes,omitzero"`
	Table  *table     `json:"table,omitzero"`
}

// table has its header first. Align has an l or an r for each column.
type table struct {
	Rows  [][]string `json:"rows"`
	Align string     `json:"align"`
}

func newTable(align string, header ...string) *table { return &table{[][]string{header}, align} }

func (t *table) add(cells ...string) { t.Rows = append(t.Rows, cells) }

func (p *page) add(s section) { p.Sections = append(p.Sections, s) }

// labelled returns a table whose first few columns hold words, and the others figures.
func labelled(rows [][]string, labels int) *table {
	return &table{rows, strings.Repeat("l", labels) + strings.Repeat("r", len(rows[0])-labels)}
}

func (p *page) addSummary(t *summary.Table) {
	p.add(section{Title: t.Title, About: t.About, Table: labelled(t.Rows, t.Labels)})
}

// printable shows control characters as escapes, as the terminal does, so that none can reorder a page's text.
var printable = json.MarshalToFunc(func(e *jsontext.Encoder, text string) error {
	return e.WriteToken(jsontext.String(display.Printable(text)))
})

// writeTo allows the page its own script and styles, by their hashes, and nothing else.
func (p *page) writeTo(w io.Writer) error {
	data, err := json.Marshal(p, json.WithMarshalers(printable), jsontext.EscapeForHTML(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return err
	}
	script, style := embedded(scripts...), embedded("page.css")
	policy := fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; img-src data:; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
		hashSource(script), hashSource(style))
	_, err = strings.NewReplacer("{{policy}}", policy, "{{title}}", html.EscapeString(display.Printable(p.Title)),
		"{{style}}", style, "{{script}}", script, "{{data}}", string(data)).WriteString(w, embedded("page.html"))
	return err
}

// embedded joins files without carriage returns, which a browser drops before it hashes.
func embedded(names ...string) string {
	var text strings.Builder
	for _, name := range names {
		content, err := files.ReadFile("page/" + name)
		if err != nil {
			panic(err) // no such file
		}
		text.Write(content)
	}
	return strings.ReplaceAll(text.String(), "\r", "")
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
