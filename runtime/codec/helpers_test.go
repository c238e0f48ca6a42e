package codec_test

import (
	"runtime"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// decoded reads input with repairs on, and never returns nil.
func decoded(input string, options wire.Options, read func(*codec.Reader)) *wire.Report {
	options.MaxDepth, options.Repair = wire.DefaultMaxDepth, true
	if report := codec.Decode(input, options, read); report != nil {
		return report
	}
	return &wire.Report{}
}

func messages(notes []wire.Note) string {
	var all []string
	for _, note := range notes {
		all = append(all, note.Message)
	}
	return strings.Join(all, "\n")
}

// problemsOf reads input with repairs on, and returns the messages of its problems.
func problemsOf(input string, read func(*codec.Reader)) string {
	return messages(decoded(input, wire.Options{}, read).Problems)
}

// listOf returns an array of n copies of item.
func listOf(item string, n int) string { return "[" + strings.Repeat(item+",", n-1) + item + "]" }

// eachItem returns a read of an array whose items take no memory of their own.
func eachItem(read func(*codec.Reader)) func(*codec.Reader) {
	return func(r *codec.Reader) { codec.Slice(r, new([]struct{}), codec.ArrayRules{}, func(int) { read(r) }) }
}

func allocatedBy(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}
