package tool

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"

	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// secret is a value with a secret directive, in the canonical JSON of a call's arguments.
type secret struct {
	wire.Span
	digest string
}

// digestKey never leaves the process, so nobody can test guesses against a digest in a log. The operating
// system seeds the ChaCha8 generator behind math/rand/v2; crypto/rand would import reflect.
var digestKey = sync.OnceValue(func() (key []byte) {
	for range sha256.Size {
		key = append(key, byte(rand.Uint32()))
	}
	return key
})

// secretSpans returns where the secrets are in the canonical JSON of in. If that cannot be told,
// because the application's own decoding code now refuses what it accepted, all of it counts as one.
func (in *input) secretSpans(canonical string) (spans []wire.Span) {
	found := false
	defer func() {
		if !found {
			_ = recover()
			spans = []wire.Span{{Start: 0, End: len(canonical)}}
		}
	}()
	options := wire.Options{MaxDepth: in.tool.options.MaxDepth, EnumValues: in.enumValues, Properties: in.tool.options.Properties, Secrets: &spans}
	report := codec.Decode(canonical, options, func(r *codec.Reader) { in.tool.handler.Decode(in.tool.caseName, r) })
	found = (report == nil || len(report.Problems)+len(report.Repairs) == 0) && strings.HasPrefix(canonical, "{")
	return spans
}

func (in *input) findSecrets(canonical string) (secrets []secret) {
	const digestBytes = 12
	mac := hmac.New(sha256.New, digestKey())
	for _, span := range in.secretSpans(canonical) {
		mac.Reset()
		mac.Write([]byte(canonical[span.Start:span.End]))
		secrets = append(secrets, secret{span, base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:digestBytes])})
	}
	return secrets
}

// argsWithoutSecrets decodes the arguments anew, and leaves each secret zero.
func (in input) argsWithoutSecrets(limit int) (args any) {
	options := wire.Options{MaxDepth: in.tool.options.MaxDepth, Properties: in.tool.options.Properties, HasSecrets: true, SkipSecrets: true}
	codec.Decode(in.canonical(limit), options, func(r *codec.Reader) { args = in.tool.handler.Decode(in.tool.caseName, r) })
	return args
}

func withDigests(text string, secrets []secret) string {
	var b strings.Builder
	from := 0
	for _, s := range secrets {
		b.WriteString(text[from:s.Start])
		b.WriteString(`"secret:` + s.digest + `"`)
		from = s.End
	}
	b.WriteString(text[from:])
	return b.String()
}

// formatSecrets returns Pending.Secrets: "START:END:DIGEST" for each, with spaces between. Stored ones hold it, so it must never change.
func formatSecrets(secrets []secret) string {
	words := lists.Map(secrets, func(s secret) string { return strconv.Itoa(s.Start) + ":" + strconv.Itoa(s.End) + ":" + s.digest })
	return strings.Join(words, " ")
}

// parseSecrets reports false unless the secrets are in order, and within a text of that size.
func parseSecrets(text string, size int) (secrets []secret, ok bool) {
	from := 0
	for word := range strings.FieldsSeq(text) {
		first, rest, _ := strings.Cut(word, ":")
		second, digest, _ := strings.Cut(rest, ":")
		start, startErr := strconv.Atoi(first)
		end, endErr := strconv.Atoi(second)
		if startErr != nil || endErr != nil || start < from || end < start || end > size {
			return nil, false
		}
		secrets, from = append(secrets, secret{wire.Span{Start: start, End: end}, digest}), end
	}
	return secrets, true
}
