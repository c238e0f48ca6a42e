package dialect

import (
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Turn yields the blocks of r that the next request must hold, each with its index in r. A call has the ID that
// [Dialect.Calls] gives it, and a name that the API takes. Arguments that are not a JSON object go back as {}.
func (d *Dialect) Turn(r Reply) iter.Seq2[int, Block] {
	return func(yield func(int, Block) bool) {
		for _, b := range d.staying(r) {
			if arguments, _ := jsontree.Parse(string(b.Arguments)); !arguments.Is(jsontree.Object) {
				b.Arguments = []byte("{}")
			}
			if d.isCall(b) {
				b.Name = d.acceptableName(b.Name)
			}
			if !yield(b.index, b) {
				return
			}
		}
	}
}

// staying returns the blocks that are in the conversation from now on, with the IDs that they have there.
func (d *Dialect) staying(r Reply) (blocks []Block) {
	for i, b := range r.Blocks {
		if b.index = i; r.Verbatim || d.stays == nil || d.stays(r, i) {
			blocks = append(blocks, b)
		}
	}
	blocks = d.withoutRepeats(blocks, r.Verbatim)
	if r.Verbatim {
		return blocks
	}
	// The APIs refuse reasoning that led to nothing.
	for len(blocks) > 0 && !r.IsPaused() && slices.Contains(d.reasoning, blocks[len(blocks)-1].Type) {
		blocks = blocks[:len(blocks)-1]
	}
	if d.callID != nil {
		d.giveUniqueIDs(blocks)
	}
	return blocks
}

// withoutRepeats leaves out each call that has the ID, the name and the arguments of an earlier one.
func (d *Dialect) withoutRepeats(blocks []Block, verbatim bool) (kept []Block) {
	uses, seen := map[string]int{}, map[string]bool{}
	for _, b := range blocks {
		uses[b.ID]++
	}
	for _, b := range blocks {
		if d.isCall(b) && b.ID != "" && uses[b.ID] > 1 {
			key := b.identity()
			switch {
			case !seen[key]:
				seen[key] = true
			case verbatim && d.countsResults:
				b.Refusal = &tool.Error{Kind: tool.KindCanceled, Message: "This call repeats an earlier one, so it did not run again. See that one's result."}
			default:
				continue
			}
		}
		kept = append(kept, b)
	}
	return kept
}

// identity is the same for two calls that differ only in how their arguments are written.
func (b Block) identity() string {
	return fmt.Sprintf("%q %q %q %q", b.ID, b.Namespace, b.Name, ComparableArguments(b.Arguments))
}

// giveUniqueIDs replaces each call's ID that the API refuses, or that is taken. A new one depends on nothing but
// the calls, so that the turn and the results agree although they are made apart.
func (d *Dialect) giveUniqueIDs(blocks []Block) {
	taken := map[string]bool{}
	for _, b := range blocks {
		taken[b.ID] = taken[b.ID] || !d.isCall(b) // Whoever runs another's call knows it by the ID in the reply.
	}
	var needNewID []*Block
	for i := range blocks {
		if b := &blocks[i]; d.isCall(*b) {
			if b.ID != "" && taken[b.ID] || !d.callID.MatchString(b.ID) {
				needNewID = append(needNewID, b)
			}
			taken[b.ID] = true
		}
	}
	if len(needNewID) == 0 {
		return
	}
	digest := sha256.New()
	for _, b := range blocks {
		if d.isCall(b) {
			digest.Write([]byte(b.identity()))
		}
	}
	const length = 9 // Mistral takes only nine letters and digits.
	for _, b := range needNewID {
		digest.Write([]byte{0})
		b.ID = strings.ToLower(base32.StdEncoding.EncodeToString(digest.Sum(nil))[:length])
	}
}

// Values of Dialect.callID. Neither asks for a form, since a compatible server takes back whatever IDs it gives.
var (
	anyID      = regexp.MustCompile(`(?s).`)
	optionalID = regexp.MustCompile(``)
)

var notInName = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// acceptableName returns a name that a model has made up in a form that the API takes in a history.
func (d *Dialect) acceptableName(name string) string {
	if d.toolName.MatchString(name) {
		return name
	}
	const longest = 64
	name = notInName.ReplaceAllString(name, "_")
	if !d.toolName.MatchString(name[:min(len(name), longest)]) { // It is empty, or Gemini refuses its first character.
		name = "_" + name
	}
	return name[:min(len(name), longest)]
}
