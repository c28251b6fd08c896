package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxDepth is several times that of the deepest CRD.
const maxDepth = 500

// lineError is something wrong at a line of the file being read.
type lineError struct {
	line int
	text string
}

func (e *lineError) Error() string { return e.text }

func tooDeep(line int) error {
	return &lineError{line, fmt.Sprintf("the document is nested more than %d levels deep, which no Kubernetes object is", maxDepth)}
}

// documents parses a file as far as it can.
func documents(data []byte) ([]*yaml.Node, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, fmt.Errorf("decoding the text: %w", err)
	}
	data = bytes.ReplaceAll(data, []byte("\n\ufeff"), []byte("\n")) // files that were joined keep their marks
	if start := bytes.TrimSpace(data); !bytes.HasPrefix(start, []byte("{")) && !bytes.HasPrefix(start, []byte("[")) {
		return yamlDocuments(data)
	}
	docs, err := jsonDocuments(data)
	if err != nil {
		if docs, yamlErr := yamlDocuments(data); yamlErr == nil { // YAML can start with a bracket too
			return docs, nil
		}
	}
	return docs, err
}

var yamlPosition = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)

func yamlDocuments(data []byte) ([]*yaml.Node, error) {
	var docs []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		switch err := decoder.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return docs, nil
		case err != nil:
			line, _ := strconv.Atoi(yamlPosition.ReplaceAllString(yamlPosition.FindString(err.Error()), "$1"))
			return docs, &lineError{line, "not valid YAML: " + yamlPosition.ReplaceAllString(err.Error(), "")}
		}
		if err := checkDepth(&doc, 0); err != nil {
			return docs, err
		}
		docs = append(docs, doc.Content...)
	}
}

func checkDepth(n *yaml.Node, depth int) error {
	if depth > maxDepth {
		return tooDeep(n.Line)
	}
	for _, child := range n.Content {
		if err := checkDepth(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// jsonReader builds YAML's nodes from JSON. The YAML parser takes neither a stream of values nor all of JSON's escapes.
type jsonReader struct {
	*json.Decoder
	data         []byte
	offset, line int
}

func jsonDocuments(data []byte) ([]*yaml.Node, error) {
	r := jsonReader{Decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
	r.UseNumber()
	var docs []*yaml.Node
	for len(bytes.TrimSpace(data[r.offset:])) > 0 {
		doc, err := r.value(0)
		if err != nil {
			return docs, err
		}
		docs = append(docs, doc)
	}
	return docs, nil
}

func (r *jsonReader) next() (json.Token, error) {
	token, err := r.Token()
	end := int(r.InputOffset())
	r.line += bytes.Count(r.data[r.offset:end], []byte("\n"))
	r.offset = end
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	if err != nil {
		return nil, &lineError{r.line, "not valid JSON: " + err.Error()}
	}
	return token, nil
}

func (r *jsonReader) value(depth int) (*yaml.Node, error) {
	if depth > maxDepth {
		return nil, tooDeep(r.line)
	}
	token, err := r.next()
	if err != nil {
		return nil, err
	}
	n := &yaml.Node{Kind: yaml.ScalarNode, Line: r.line}
	switch token := token.(type) {
	case nil:
		n.Value = "null"
	case string:
		n.Value, n.Style = token, yaml.DoubleQuotedStyle
	case json.Delim:
		if n.Kind = yaml.SequenceNode; token == '{' {
			n.Kind = yaml.MappingNode
		}
		for r.More() {
			child, err := r.value(depth + 1)
			if err != nil {
				return nil, err
			}
			n.Content = append(n.Content, child)
		}
		_, err = r.next()
	default:
		n.Value = fmt.Sprint(token)
	}
	return n, err
}
