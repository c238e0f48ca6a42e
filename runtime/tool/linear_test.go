package tool_test

import (
	"fmt"
	"io"
	"log/slog"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/costtools"
	"github.com/toolgen/toolgen/runtime/slogtool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// A workload makes arguments of about size bytes, for one of the paths.
type workload struct {
	name string
	make func(size int, path path) string
}

type path string

const (
	cleanPath  path = "clean"
	repairPath path = "repair"
	errorPath  path = "error"
)

func (p path) pick(clean, repair, wrong string) string {
	return map[path]string{cleanPath: clean, repairPath: repair, errorPath: wrong}[p]
}

// numbered joins copies of item, each with another number for its #, up to size bytes.
func numbered(item string, size int) string {
	var b strings.Builder
	for i := 1_000_000; b.Len() < size; i++ {
		b.WriteString(strings.ReplaceAll(item, "#", strconv.Itoa(i)) + ",")
	}
	return strings.TrimSuffix(b.String(), ",")
}

func nest(levels int, before, core, after string) string {
	return strings.Repeat(before, levels) + core + strings.Repeat(after, levels)
}

// The fault of an error path comes last where it can, so that all the work before it is done.
var workloads = []workload{
	{"long_string", func(size int, p path) string {
		line := `if x == \"é\" { return y }` + p.pick(`\n`, "\n", `\n`)
		return p.pick(`{"text":"`, `{"text":"`, `{"code":"`) + strings.Repeat(line, size/len(line)) + `"}`
	}},
	{"wide_object", func(size int, p path) string {
		return `{"scores":{` + numbered(p.pick(`"k#":1`, `"k#":"1"`, `"k#":1`), size) + p.pick("", "", `,"z":true`) + `}}`
	}},
	{"unique_items", func(size int, p path) string {
		return `{"tags":[` + numbered(p.pick(`"#"`, `#`, `"#"`), size) + p.pick("", "", `,"1000000"`) + `]}`
	}},
	{"unique_items_60_deep", func(size int, p path) string {
		leaves := numbered(p.pick(`{"name":"#"}`, `{"name":#}`, `{"name":"#"}`), size)
		return `{"tree":` + nest(60, `{"kids":[{},`, leaves, `]}`) + p.pick("", "", `,"z":1`) + `}`
	}},
	{"unions_120_deep", func(size int, p path) string {
		leaves := numbered(p.pick(`{"field":"#"}`, `{"Field":#}`, `{"field":"#"}`), size) + p.pick("", "", ",true")
		return `{"filter":` + nest(120, p.pick(`{"not":`, `{"NOT":`, `{"not":`), "["+leaves+"]", `}`) + `}`
	}},
	{"tagged_unions_60_deep", func(size int, p path) string {
		leaves := numbered(p.pick(`{"radius":#,"kind":"circle"}`, `{"radius":"#","kind":"CIRCLE"}`, `{"radius":#,"kind":"circle"}`), size)
		return `{"shape":` + nest(60, `{"shapes":[`, leaves+p.pick("", "", ",{}"), `],"kind":"group"}`) + `}`
	}},
	{"json_in_strings", func(size int, p path) string {
		list := "[" + numbered(`[1,2,3,4,5,6,7,8]`, size) + p.pick("]", "]", "")
		if p == cleanPath {
			return `{"text":` + strconv.Quote(list) + `}`
		}
		for range 3 {
			list = `{"not":` + strconv.Quote(list) + `}`
		}
		return `{"filter":` + strconv.Quote(list) + `}`
	}},
}

// repeated is a list for a property, of copies of item and then last.
func repeated(property, item, last string, size int) string {
	return `{"` + property + `":[` + strings.Repeat(item+",", size/(len(item)+1)) + last + `]}`
}

func steps(size int, p path) string {
	item := p.pick(`{"text":"\u0041 step of the plan"}`, `{"Text":"\u0041 step of the plan"}`, `{"text":"\u0041 step of the plan"}`)
	return repeated("steps", item, p.pick("{}", "{}", "1"), size)
}

// costlyWorkloads are for the tools of package costtools.
var costlyWorkloads = []workload{
	{"defaults", steps},
	{"union_with_large_enum", func(size int, p path) string {
		return repeated("places", p.pick(`"zone_499"`, `"ZONE_499"`, `"zone_499"`), p.pick("1", `"1"`, `"zone_500"`), size)
	}},
	{"wide_structs", func(size int, p path) string {
		item := `{"F0":"the first of forty fields","F20":"one in the middle",` + p.pick(`"F39"`, `"f39"`, `"F39"`) + `:"the last of them"}`
		return repeated("rows", item, p.pick("{}", "{}", `{"F40":""}`), size)
	}},
	{"placeholders", func(size int, p path) string {
		item := `{"text":"a step of the plan","stages":` + p.pick(`["a"]`, `"null"`, `["a"]`) + `}`
		return repeated("steps", item, p.pick("{}", "{}", "1"), size)
	}},
}

type runner[T any] interface {
	testing.TB
	Run(string, func(T)) bool
}

// each gives run a function that makes one call, for each workload, path and size.
func each[T runner[T]](t T, run func(t T, prepare func(size int) (dispatch func(), bytes int))) {
	paths := func(name string, d *tool.Dispatcher, toolName string, w workload) {
		for _, p := range []path{cleanPath, repairPath, errorPath} {
			t.Run(name+"/"+string(p), func(t T) {
				run(t, func(size int) (func(), int) {
					c := call(toolName, w.make(size, p))
					result := d.Dispatch(ada, c)
					require.Equal(t, p == errorPath, result.Err != nil && result.Pending == nil, result.Text())
					require.True(t, p == errorPath || (p == repairPath) == (result.Repairs != nil))
					return func() { d.Dispatch(ada, c) }, len(c.Arguments)
				})
			})
		}
	}
	for _, w := range workloads {
		paths(w.name, running(nil), "submit", w)
	}
	plain := tool.NewDispatcher(costtools.NewTools())
	for _, w := range costlyWorkloads {
		paths(w.name, plain, "take", w)
	}
	logger := slog.New(slog.NewJSONHandler(io.Discard, nil))
	logged := tool.NewDispatcher(costtools.NewTools(), tool.Use(slogtool.Middleware(logger, slogtool.WithArguments())))
	paths("approval", plain, "hold", workload{make: steps})
	paths("logging", logged, "take", workload{make: steps})
}

// BenchmarkLinearity should show about the same MB/s at both sizes, and ten times the bytes at the larger.
func BenchmarkLinearity(b *testing.B) {
	each(b, func(b *testing.B, prepare func(int) (func(), int)) {
		for _, megabytes := range []int{1, 10} {
			b.Run(fmt.Sprintf("%dMB", megabytes), func(b *testing.B) {
				dispatch, bytes := prepare(megabytes * 1e6)
				b.SetBytes(int64(bytes))
				b.ReportAllocs()
				for b.Loop() {
					dispatch()
				}
			})
		}
	})
}

// BenchmarkRefusal sends empty objects that would take gigabytes. Its cost should follow MaxDecodedBytes, and not the input.
func BenchmarkRefusal(b *testing.B) {
	d := tool.NewDispatcher(costtools.NewTools())
	for _, property := range []string{"steps", "rows", "links"} {
		b.Run(property, func(b *testing.B) {
			c := call("hold", repeated(property, "{}", "{}", 10e6))
			b.ReportAllocs()
			for b.Loop() {
				requireKind(b, tool.KindInvalidArguments, d.Dispatch(ada, c))
			}
		})
	}
}

func allocatedBy(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

// A copy of the input for each of 60 levels would pass the bound several times over.
func TestMemoryGrowsWithSizeAndNotDepth(t *testing.T) {
	each(t, func(t *testing.T, prepare func(int) (func(), int)) {
		small, smallBytes := prepare(20_000)
		large, largeBytes := prepare(100_000)
		assert.Less(t, (allocatedBy(large)-allocatedBy(small))/(largeBytes-smallBytes), 80)
	})
}

func TestDeepPathsAreBuiltOnce(t *testing.T) {
	key := `{"` + strings.Repeat("k", 200) + `":`
	c := call("submit", `{"extra":`+nest(120, key, "["+strings.Repeat("[1,],", 100)+"]", "}")+"}")
	d := running(nil)
	var result tool.Result
	bytes := allocatedBy(func() { result = d.Dispatch(ada, c) })
	require.Len(t, result.Repairs, 101)
	assert.Less(t, bytes, 10*100*len(result.Repairs[0].Path))
}
