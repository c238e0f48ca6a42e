package oracle

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/fixture"
	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
	"github.com/toolgen/toolgen/runtime/slogtool"
	"github.com/toolgen/toolgen/runtime/tool"
)

// guardRounds is how often each guarded tool gets one call of each sort.
const guardRounds = 4

// Guards is Main for a guarded batch.
func Guards(seed uint64, tools int, set tool.Set, types map[string]any) {
	batch := shape.NewGuarded(seed, tools)
	report := &Report{Counts: map[string]int{"tools": tools, "declared types": batch.Declarations}}
	for i, spec := range batch.Tools {
		t := &guardTrial{store: tool.MemoryStore(), injections: map[string]*shape.Injection{}}
		t.trial = trial{Tool: spec, types: types, counts: report.Counts, rand: rand.New(rand.NewPCG(seed, uint64(i+1)))}
		logger := slog.New(slog.NewJSONHandler(&t.shown, nil))
		options := []tool.Option{tool.KeepApprovals(t.store), tool.Use(slogtool.Middleware(logger, slogtool.WithArguments()), t.record)}
		t.lenient = tool.NewDispatcher(set, options...)
		t.asking = tool.NewDispatcher(set, append(options, tool.ApproveWhen(func(context.Context, string, any) bool { return true }))...)
		if err := t.run(); err != nil {
			report.Failures = append(report.Failures, fmt.Sprintf("tool %s: %v", spec.Name, err))
		}
	}
	must(json.NewEncoder(os.Stdout).Encode(report))
}

// guardTrial tests one guarded tool.
type guardTrial struct {
	trial
	definition tool.Definition
	injections map[string]*shape.Injection
	store      tool.Store
	asking     *tool.Dispatcher // for which every call needs approval
	shown      bytes.Buffer     // all that has left the dispatcher during one call's checks
}

// expectation is what the reference makes of a valid call.
type expectation struct {
	text              string
	places            []place
	meaning           string // a dump of the arguments
	result            string // JSON, or "" if it cannot be encoded
	validated, judged []sighting
	paths             map[sighting][][]string // of the validated values
}

func (t *guardTrial) run() error {
	definitions := t.lenient.Definitions(context.Background())
	t.definition = definitions[slices.IndexFunc(definitions, func(d tool.Definition) bool { return d.Name == t.Name })]
	if err := t.checkSchema(); err != nil {
		return err
	}
	for range guardRounds {
		for _, s := range []shape.Sampler{{}, {Mistakes: t.rand, Spaces: true}, {Faults: 0.02}, {Faults: 0.1, Mistakes: t.rand}} {
			s.Rand, s.Plant = t.rand, true
			text := s.Arguments(t.Args)
			if err := t.checkCall(text); err != nil {
				return fmt.Errorf("%w\narguments: %s", err, text)
			}
		}
	}
	return nil
}

// checkSchema finds the injections, and holds that no schema of arguments offers one. Each has a name of its own.
func (t *guardTrial) checkSchema() (err error) {
	var search func(def *shape.Def)
	search = func(def *shape.Def) {
		for _, f := range def.Fields {
			if f.Injection == nil {
				if f.Type.Kind == shape.Struct {
					search(f.Type.Def)
				}
				continue
			}
			t.injections[f.Injection.Name] = f.Injection
			if strings.Contains(t.definition.InputSchema, quote(f.Name)+":") {
				err = fmt.Errorf("the injected %s is in the schema %s", f.Name, t.definition.InputSchema)
			}
		}
	}
	search(t.Args.Def)
	return err
}

// watch has the application's code follow a script during one dispatch, and notes all that comes out.
func (t *guardTrial) watch(s script, dispatch func(context.Context) tool.Result) (*watcher, tool.Result) {
	w := &watcher{script: s, trial: t}
	fixture.Watcher = w
	result := dispatch(context.Background())
	fmt.Fprintln(&t.shown, t.recorded)
	t.show(result)
	return w, result
}

func (t *guardTrial) call(d *tool.Dispatcher, text string, s script) (*watcher, tool.Result) {
	return t.watch(s, func(ctx context.Context) tool.Result {
		return d.Dispatch(ctx, tool.Call{Name: t.Name, Arguments: []byte(text)})
	})
}

func (t *guardTrial) checkCall(text string) error {
	t.counts["calls"]++
	t.shown.Reset()
	w, result := t.call(t.lenient, text, script{})
	if !w.args.IsValid() {
		if !is(result, tool.KindInvalidArguments) || len(w.judged) > 0 {
			return fmt.Errorf("a call that nothing refuses does not run, or an invalid one is judged: %s", result.Text())
		}
		return t.checkInvalid(text)
	}
	// Other tests hold the decoder to the reference, so here what the tool was given stands for the call.
	places := t.reference().places(t.Tool, w.args)
	secrets := plantedIn(text, places)
	if err := t.checkInjected(places); err != nil {
		return err
	}
	want := t.expect(text, w.args, places)
	for _, check := range []func() error{
		func() error { return sameSightings("Validate", w.validated, want.validated) },
		func() error { return sameSightings("approvalWhen", w.judged, want.judged) },
		func() error { return checkEcho(result, want) },
		func() error { return t.checkValidateRefuses(want) },
		func() error { return t.checkJudgeFails(want) },
		func() error { return t.checkApproval(want) },
	} {
		if err := check(); err != nil {
			return err
		}
	}
	return t.checkHidden("valid", secrets)
}

func is(result tool.Result, kinds ...tool.Kind) bool {
	return result.Err != nil && slices.Contains(kinds, result.Err.Kind)
}

func (t *guardTrial) checkInjected(places []place) error {
	for _, p := range places {
		if p.injection == nil {
			continue
		}
		t.counts["values injected"]++
		want := reflect.New(p.v.Type()).Elem()
		if p.t == p.injection.Type {
			t.inject(p.injection, 0, want)
		} else {
			want.Set(reflect.New(want.Type().Elem()))
			t.inject(p.injection, 0, want.Elem())
		}
		if dump(p.v) != dump(want) {
			return differ(p.injection.Name+" has not filled its field", dump(p.v), dump(want))
		}
	}
	return nil
}

func (t *guardTrial) expect(text string, args reflect.Value, places []place) *expectation {
	r := t.reference()
	want := &expectation{text: text, places: places, meaning: dumpMeaning(args), paths: map[sighting][][]string{}}
	echo := r.new(t.Result).Elem()
	if echo.NumField() > 0 {
		echo.Field(0).Set(args)
	}
	if want.result = r.encode(t.Result, echo); r.failed {
		want.result = ""
	}
	if t.Judged {
		want.judged = []sighting{{t.Name, dump(args)}}
	}
	for _, p := range places {
		want.judged = append(want.judged, p.judged()...)
		t.counts["judged in: "+p.via] += len(p.judged())
		for _, s := range p.validated() {
			want.validated, want.paths[s] = append(want.validated, s), append(want.paths[s], p.path)
			t.counts["validated in: "+p.via]++
		}
	}
	t.counts["values validated"] += len(want.validated)
	t.counts["values judged"] += len(want.judged)
	slices.SortFunc(want.validated, compareSightings) // A map's order is random, and a seed must give the same run.
	slices.SortFunc(want.judged, compareSightings)
	return want
}

func compareSightings(a, b sighting) int {
	return slices.Compare([]string{a.guard, a.value}, []string{b.guard, b.value})
}

func sameSightings(what string, got, want []sighting) error {
	count := map[sighting][2]int{}
	for i, list := range [][]sighting{got, want} {
		for _, s := range list {
			n := count[s]
			n[i]++
			count[s] = n
		}
	}
	for _, s := range slices.Concat(want, got) {
		if n := count[s]; n[0] != n[1] {
			return fmt.Errorf("%s of %s runs %d times, and not %d, on %s", what, s.guard, n[0], n[1], s.value)
		}
	}
	return nil
}

func checkEcho(result tool.Result, want *expectation) error {
	if got := string(result.JSON()); got != want.result {
		return differ("the result is wrong", result.Text(), want.result)
	}
	return nil
}

// checkValidateRefuses has one value refused, and holds that the call stops with the path of each that equals it.
func (t *guardTrial) checkValidateRefuses(want *expectation) error {
	if len(want.validated) == 0 {
		return nil
	}
	t.counts["calls refused by Validate"]++
	s := script{invalid: want.validated[t.rand.IntN(len(want.validated))], panics: t.rand.IntN(4) == 0}
	w, result := t.call(t.lenient, want.text, s)
	if w.args.IsValid() || len(w.judged) > 0 || !is(result, tool.KindInvalidArguments, tool.KindPanic) {
		return fmt.Errorf("the call goes on though Validate refuses %v: %s", s.invalid, result.Text())
	}
	for _, problem := range result.Err.Problems {
		if !slices.ContainsFunc(want.paths[s.invalid], func(path []string) bool { return t.isPath(problem.Path, path) }) {
			return differ("Validate's path is wrong for "+s.invalid.guard, problem.Path, fmt.Sprintf("%q", want.paths[s.invalid]))
		}
	}
	return nil
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

func (t *guardTrial) isPath(pointer string, path []string) bool {
	if strings.Contains(pointer, "[secret]") { // A short secret, such as 100, may be in it by chance.
		return t.Args.HoldsSecret()
	}
	segments := strings.Split(pointer, "/")[1:]
	if i := slices.Index(path, anyRest); i >= 0 {
		path, segments = path[:i], segments[:min(i, len(segments))]
	}
	return slices.EqualFunc(segments, path, func(got, want string) bool {
		return unescapePointer.Replace(got) == want || want == anyKey || got == "*" && t.Args.HoldsSecret()
	})
}

func (t *guardTrial) checkJudgeFails(want *expectation) error {
	if len(want.judged) == 0 {
		return nil
	}
	if !t.definition.MayNeedApproval {
		return errors.New("MayNeedApproval is not set")
	}
	s := script{unjudgeable: want.judged[t.rand.IntN(len(want.judged))]}
	if w, result := t.call(t.lenient, want.text, s); w.args.IsValid() || !is(result, tool.KindDenied, tool.KindPanic) {
		return fmt.Errorf("the call goes on though approvalWhen fails on %v: %s", s.unjudgeable, result.Text())
	}
	return nil
}
