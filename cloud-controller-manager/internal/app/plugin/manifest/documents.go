package manifest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"

	yamltree "go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// document is the text of one YAML document or JSON value, and where it begins.
type document struct {
	Position
	text []byte
}

// Parse adds the content of one file.
func (s *Set) Parse(file string, data []byte) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		s.addFlaw(Position{File: file}, "the file cannot be read as text: %v", err)
		return
	}
	// The reader loses a last line that has no line end and exactly fills its buffer.
	if !bytes.HasSuffix(data, []byte("\n")) {
		data = append(data, '\n')
	}
	reader := utilyaml.NewYAMLReader(bufio.NewReader(bytes.NewReader(data)))
	at := Position{File: file, Line: 1}
	for !s.aliases.exhausted() {
		text, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			s.addFlaw(Position{File: file}, "not valid YAML or JSON: %v", err)
			return
		}
		for _, doc := range splitJSON(document{at, text}) {
			s.addDocument(doc)
		}
		at.Line += countLines(text) + 1 // the reader drops the line of "---"
	}
}

// splitJSON separates JSON objects that follow each other, as jq prints them.
func splitJSON(rest document) []document {
	var docs []document
	for utilyaml.IsJSONBuffer(rest.text) {
		decoder := json.NewDecoder(bytes.NewReader(rest.text))
		if decoder.Decode(new(json.RawMessage)) != nil {
			break // YAML can begin with a brace too
		}
		first := document{rest.Position, rest.text[:decoder.InputOffset()]}
		docs = append(docs, first)
		rest.text = rest.text[len(first.text):]
		rest.Line += countLines(first.text)
	}
	if len(bytes.TrimSpace(rest.text)) == 0 {
		return docs
	}
	return append(docs, rest)
}

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }

// addDocument takes the values from the library that kubectl uses, so that both read the same. That library knows
// no lines, so a second one parses the text into a tree, which serves only for the lines and the limits.
func (s *Set) addDocument(doc document) {
	tree, err := parseTree(doc.text)
	// The tree's library refuses a few of JSON's escapes. Findings then get the document's first line.
	if err != nil && !json.Valid(doc.text) {
		s.addUnreadable(doc, err)
		return
	}
	if err := s.aliases.check(tree); err != nil {
		s.addUnreadable(doc, err)
		return
	}
	value, err := decode(doc.text)
	if err != nil {
		s.addUnreadable(doc, err)
		return
	}
	root := locate(doc.Position, tree)
	line := secondKind(tree)
	if line > 0 {
		s.addFlaw(doc.offset(line), "kind is given twice; separate objects with a line of ---")
		return
	}
	s.addValue(root, value, "")
}

func decode(text []byte) (value any, err error) {
	if json.Valid(text) {
		err = utiljson.Unmarshal(text, &value)
	} else {
		err = utilyaml.Unmarshal(text, &value)
	}
	return value, err
}

// parseTree returns an empty node for a text that has only comments, and with an error.
func parseTree(text []byte) (*yamltree.Node, error) {
	decoder := yamltree.NewDecoder(bytes.NewReader(text))
	var first, second yamltree.Node
	if err := decoder.Decode(&first); err != nil {
		return &yamltree.Node{}, ignoreEOF(err)
	}
	// kubectl would drop a second document without a word.
	if err := decoder.Decode(&second); err != nil {
		return first.Content[0], ignoreEOF(err)
	}
	return first.Content[0], fmt.Errorf("line %d: kubectl ignores what follows; separate objects with a line of ---, "+
		"and end lines with LF or CRLF", second.Line)
}

func ignoreEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// secondKind returns the line at which a document states its kind again, or zero. kubectl would merge the two objects.
func secondKind(tree *yamltree.Node) int {
	seen := false
	for key := range fieldsOf(tree) {
		if key.Value != "kind" {
			continue
		}
		if seen {
			return key.Line
		}
		seen = true
	}
	return 0
}

// errorPrefix matches how the YAML libraries begin an error. They give its line only as text.
var errorPrefix = regexp.MustCompile(`^(?:error converting YAML to JSON: )?(?:yaml: )?(?:line (\d+): )?`)

func (s *Set) addUnreadable(doc document, err error) {
	prefix := errorPrefix.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(prefix[1]) // zero if there is none
	s.addFlaw(doc.offset(max(line, 1)), "cannot be read as YAML or JSON: %s", err.Error()[len(prefix[0]):])
}
