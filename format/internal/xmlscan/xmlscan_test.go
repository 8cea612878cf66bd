package xmlscan

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/placespan/placespan/format/internal/source"
)

// walk lists the path of each element with its attribute a, or with its text if it is named t.
func walk(text string) (found []string, err error) {
	s := New(&source.File{Name: "f", Text: text})
	for name := range s.Elements() {
		if found = append(found, strings.Join(s.Path, "/")+"="+s.Attribute("a")); name == "t" {
			found = append(found, s.Text())
		}
	}
	return found, s.Err
}

// walkByLibrary is walk on the standard library.
func walkByLibrary(text string) (found []string, err error) {
	var path []string
	inText := 0 // the depth of the outermost open t
	for decoder := xml.NewDecoder(strings.NewReader(text)); err == nil; {
		var token xml.Token
		token, err = decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			if path = append(path, token.Name.Local); inText > 0 {
				continue
			}
			found = append(found, strings.Join(path, "/")+"=")
			if i := slices.IndexFunc(token.Attr, func(a xml.Attr) bool { return a.Name.Local == "a" }); i >= 0 {
				found[len(found)-1] += token.Attr[i].Value
			}
			if token.Name.Local == "t" {
				found, inText = append(found, ""), len(path)
			}
		case xml.EndElement:
			if path = path[:len(path)-1]; len(path) < inText {
				inText = 0
			}
		case xml.CharData:
			if inText > 0 {
				found[len(found)-1] += string(token)
			}
		}
	}
	return found, err
}

// FuzzAgainstLibrary holds that what encoding/xml accepts reads the same here.
func FuzzAgainstLibrary(f *testing.F) {
	const declaration = `<?xml version="1.0"?>`
	f.Add(declaration + `<!-- <x> --><n:r b='"' n:a = "&lt;é&#10;>"><e a=''/><t>1 &amp;<i>2</i><![CDATA[&amp;<y>]]></t ><t/></n:r>`)
	// The two differ on declarations other than the usual one, on names with a stray colon, on carriage returns, and on what HTML makes of &#128; to &#159;.
	apart := regexp.MustCompile(`<![^-\[]|<\?|[\r\x00]|[<\s/"']:|:[\s/>=]|:[^\s<>]*:|&#(0*1[2-5]\d|x0*[89].);`)
	f.Fuzz(func(t *testing.T, text string) {
		got, err := walk(text)
		want, end := walkByLibrary(text)
		if !errors.Is(end, io.EOF) || apart.MatchString(strings.TrimPrefix(text, declaration)) || (&source.File{Text: text}).RequireUTF8() != nil {
			return
		}
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %q and %v, want %q", got, err, want)
		}
	})
}

func TestBrokenXMLIsRefused(t *testing.T) {
	for text, cause := range map[string]string{
		"<r>\n<e>":      "f:2: this is not valid XML: the file ends too soon",
		"<r><e ":        "ends too soon",
		"<r><!-- </r>":  "ends too soon",
		"<r>\n</e>":     `f:2: this is not valid XML: the end of "e" matches no start`,
		`<r a="1`:       `"a" has no value in quotes`,
		`<r a="x"y" />`: "has no value in quotes",
		"<r/>\x00<r/>":  "not UTF-8 text",
	} {
		if _, err := walk(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gave %v, want %q", text, err, cause)
		}
	}
}

func TestColouredOutputIsPassedOver(t *testing.T) {
	if found, err := walk("<r>\x1b[31mFAIL<e a='1'/></r>"); err != nil || !slices.Equal(found, []string{"r=", "r/e=1"}) {
		t.Errorf("got %q and %v", found, err)
	}
}
