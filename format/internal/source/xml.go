package source

import (
	"encoding/xml"
	"io"
	"strings"
)

// XML returns a decoder for the text, which is UTF-8 by now whatever it declares.
func (f *File) XML() *xml.Decoder {
	decoder := xml.NewDecoder(strings.NewReader(f.Text))
	decoder.CharsetReader = func(_ string, text io.Reader) (io.Reader, error) { return text, nil }
	return decoder
}
