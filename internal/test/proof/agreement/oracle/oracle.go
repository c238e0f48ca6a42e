// Package oracle runs inside the program that is compiled for a batch. It holds the generated
// code to an independent validator, to encoding/json, and to a reference that uses reflection.
package oracle

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/fixture"
	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Report is what the program prints.
type Report struct {
	Counts   map[string]int
	Failures []string // the first of each tool
}

// rounds is how often each tool gets one call of each sort.
const rounds = 16

// Main makes the batch again from its seed, tests the tools that were generated from it, and prints a Report.
func Main(seed uint64, tools int, set tool.Set, types map[string]any) {
	report := &Report{Counts: map[string]int{}}
	definitions := map[string]tool.Definition{}
	for _, d := range tool.NewDispatcher(set).Definitions(context.Background()) {
		definitions[d.Name] = d
	}
	batch := shape.New(seed, tools)
	report.Counts["tools"], report.Counts["declared types"] = tools, batch.Declarations
	for i, spec := range batch.Tools {
		t := &trial{Tool: spec, types: types, counts: report.Counts, rand: rand.New(rand.NewPCG(seed, uint64(i+1)))}
		t.exact = tool.NewDispatcher(set, tool.Exact())
		t.lenient = tool.NewDispatcher(set, tool.Use(t.record))
		if err := t.run(definitions[spec.Name]); err != nil {
			report.Failures = append(report.Failures, fmt.Sprintf("tool %s: %v", spec.Name, err))
		}
	}
	must(json.NewEncoder(os.Stdout).Encode(report))
}

// trial tests one tool.
type trial struct {
	shape.Tool
	types  map[string]any
	counts map[string]int
	rand   *rand.Rand

	exact, lenient          *tool.Dispatcher
	input, output, expected *jsonschema.Schema
	recorded                string // Invocation.JSON of the last lenient call
	accepted                string // arguments that the tool is known to run on
}

func (t *trial) record(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
	t.recorded = string(call.JSON())
	return next(ctx)
}

func (t *trial) run(d tool.Definition) (err error) {
	if t.input, err = shape.Compile(d.InputSchema); err != nil {
		return fmt.Errorf("the input schema is not valid: %w", err)
	}
	if t.output, err = shape.Compile(d.OutputSchema); err != nil {
		return fmt.Errorf("the output schema is not valid: %w", err)
	}
	t.expected, err = shape.Compile(t.Args.Expected())
	must(err)
	t.counts["schemas"] += 2
	t.Args.Walk(map[*shape.Type]bool{}, func(s *shape.Type) { t.counts["uses of "+string(s.Kind)]++ })

	for i := range rounds {
		seed := t.rand.Uint64()
		clean := (&shape.Sampler{Rand: rand.New(rand.NewPCG(seed, 0))}).Arguments(t.Args)
		sloppy := (&shape.Sampler{Rand: rand.New(rand.NewPCG(seed, 0)), Mistakes: t.rand}).Arguments(t.Args)
		calls := []string{clean, (&shape.Sampler{Rand: t.rand, Faults: 0.001, Spaces: true}).Arguments(t.Args)}
		for _, faults := range []float64{0.02, 0.05, 0.15} {
			calls = append(calls, (&shape.Sampler{Rand: t.rand, Faults: faults}).Arguments(t.Args))
		}
		for _, text := range calls {
			if err := t.checkCall(text); err != nil {
				return fmt.Errorf("%w\narguments: %s", err, text)
			}
		}
		if err := t.checkMistakes(clean, sloppy); err != nil {
			return fmt.Errorf("%w\narguments: %s\nmeant as: %s", err, sloppy, clean)
		}
		if err := t.checkResult(i%2 == 0); err != nil {
			return err
		}
	}
	return t.checkSamples(d)
}

func (t *trial) reference() *reference { return &reference{types: t.types} }

// outcome is a call's result, with dumps of what the function was given, or "" if it did not run.
type outcome struct {
	tool.Result
	args, meaning string
}

func (t *trial) dispatch(d *tool.Dispatcher, text string, result reflect.Value) outcome {
	if !result.IsValid() {
		result = t.reference().new(t.Result)
	}
	probe := &fixture.Probe{Result: result.Interface()}
	out := outcome{Result: d.Dispatch(probe.Attach(context.Background()), tool.Call{Name: t.Name, Arguments: []byte(text)})}
	if probe.Args != nil {
		out.args = dump(reflect.ValueOf(probe.Args))
		out.meaning = dumpMeaning(reflect.ValueOf(probe.Args))
	}
	return out
}

func (t *trial) call(d *tool.Dispatcher, text string) outcome {
	return t.dispatch(d, text, reflect.Value{})
}

func differ(what, got, want string) error {
	const context = 200 // of what both start with
	same := 0
	for same < min(len(got), len(want)) && got[same] == want[same] {
		same++
	}
	if same > context {
		got, want = "…"+got[same-context:], "…"+want[same-context:]
	}
	return fmt.Errorf("%s\n got: %s\nwant: %s", what, got, want)
}
