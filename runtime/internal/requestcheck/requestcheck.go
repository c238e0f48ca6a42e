// Package requestcheck refuses the requests that a model API would refuse. It is for tests.
//
// Its rules come from each API's reference, its SDK's comments and the errors that it is known to return.
// It imports nothing of this project, so that it shares no mistake with the code that it checks.
package requestcheck

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	_ "image/gif"  // for image.DecodeConfig
	_ "image/jpeg" // likewise
	_ "image/png"  // likewise
	"maps"
	"regexp"
	"slices"
	"strings"
)

var apis = map[string]func(*checker, node){
	"anthropic": anthropic, "openai": chat, "local": chat, "responses": responses, "gemini": gemini, "bedrock": bedrock,
}

// Check returns all that is wrong with the body of a request. format is the name of a provider.Format.
func Check(format string, body []byte) error {
	var request node
	if err := json.Unmarshal(body, &request.value); err != nil {
		return err
	}
	c := new(checker)
	apis[strings.TrimSuffix(format, "-strict")](c, request)
	return errors.Join(c.faults...)
}

// node is a JSON value, which may be absent, and its place in the request.
type node struct {
	path  string
	value any
}

func (n node) get(key string) node {
	object, _ := n.value.(map[string]any)
	return node{n.path + "/" + key, object[key]}
}

func (n node) text(key string) string {
	s, _ := n.get(key).value.(string)
	return s
}

func (n node) has(key string) bool { return n.get(key).value != nil }

func (n node) list(key string) (items []node) {
	values, _ := n.get(key).value.([]any)
	for i, value := range values {
		items = append(items, node{fmt.Sprintf("%s/%s/%d", n.path, key, i), value})
	}
	return items
}

func (n node) keys() []string {
	object, _ := n.value.(map[string]any)
	return slices.Sorted(maps.Keys(object))
}

func (n node) isObject() bool {
	_, ok := n.value.(map[string]any)
	return ok
}

type checker struct {
	faults []error
	seen   map[string]bool

	images, documents, longestSide int
}

func (c *checker) require(ok bool, at node, rule string) {
	if !ok {
		c.faults = append(c.faults, fmt.Errorf("%s: %s", at.path, rule))
	}
}

func (c *checker) matches(at node, key string, pattern *regexp.Regexp) {
	c.require(pattern.MatchString(at.text(key)), at, fmt.Sprintf("the %s %q must match %s", key, at.text(key), pattern))
}

// unique requires that no other member of the same scope has the same value.
func (c *checker) unique(at node, key, scope string) {
	if c.seen == nil {
		c.seen = map[string]bool{}
	}
	id := scope + " " + key + " " + at.text(key)
	c.require(!c.seen[id], at, fmt.Sprintf("the %s %q must be unique", key, at.text(key)))
	c.seen[id] = true
}

// paired requires one result for each call, in any order.
func (c *checker) paired(at node, calls, results []string) {
	c.require(slices.Equal(slices.Sorted(slices.Values(calls)), slices.Sorted(slices.Values(results))),
		at, fmt.Sprintf("the calls %q must each have a result, and have %q", calls, results))
}

func (c *checker) notBlank(at node, key string) {
	c.require(strings.TrimSpace(at.text(key)) != "", at, "the "+key+" must not be blank")
}

// media requires bytes of their stated type, which must be one of those allowed, and counts them.
func (c *checker) media(at node, mediaType, encoded string, allowed ...string) {
	c.require(slices.Contains(allowed, mediaType), at, "the type "+mediaType+" is not supported")
	data, err := base64.StdEncoding.DecodeString(encoded)
	c.require(err == nil, at, "the data must be base64")
	if mediaType == "application/pdf" {
		c.documents++
		c.require(bytes.HasPrefix(data, []byte("%PDF-")), at, "the data must be a PDF")
		return
	}
	header, format, _ := image.DecodeConfig(bytes.NewReader(data))
	c.require("image/"+format == mediaType, at, "the data must be of the type "+mediaType)
	c.images, c.longestSide = c.images+1, max(c.longestSide, header.Width, header.Height)
}

var (
	name64  = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)
	name128 = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,128}$`)

	imagesAndPDF = []string{"image/jpeg", "image/png", "image/gif", "image/webp", "application/pdf"}
)
