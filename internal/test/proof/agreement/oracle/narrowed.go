package oracle

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"os"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Narrowed prints a JSON object with, for each tool that has one, a call that ran before a change and is refused after it.
func Narrowed(seed uint64, tools int, before, after tool.Set) {
	const calls = 300
	was, is := tool.NewDispatcher(before, tool.Exact()), tool.NewDispatcher(after, tool.Exact())
	kept := map[string]bool{}
	for _, d := range was.Definitions(context.Background()) {
		kept[d.Name] = true
	}
	refused := map[string]string{}
	for i, spec := range shape.New(seed, tools).Tools {
		r := rand.New(rand.NewPCG(seed, uint64(i+1)))
		for n := 0; n < calls && kept[spec.Name] && refused[spec.Name] == ""; n++ {
			text := (&shape.Sampler{Rand: r, Faults: []float64{0, 0.02, 0.1}[n%3]}).Arguments(spec.Args)
			call := tool.Call{Name: spec.Name, Arguments: []byte(text)}
			if was.Dispatch(context.Background(), call).Err != nil {
				continue
			}
			if result := is.Dispatch(context.Background(), call); result.Err != nil {
				refused[spec.Name] = text + "\n" + result.Text()
			}
		}
	}
	must(json.NewEncoder(os.Stdout).Encode(refused))
}
