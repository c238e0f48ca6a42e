package oracle

import (
	"errors"
	"hash/fnv"
	"math/rand/v2"
	"reflect"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
)

// watcher is the application's code for one dispatch. Each of its errors quotes all that it was given.
type watcher struct {
	script
	trial *guardTrial

	validated, judged []sighting
	args              reflect.Value // what the tool was given, if it ran
	previewed         reflect.Value
}

// script says how the application's code behaves.
type script struct {
	invalid, risky, unjudgeable sighting // Validate refuses it; it needs approval; its approvalWhen fails
	toolFails, panics           bool
	tenant                      uint64 // chooses the injected values
}

func (w *watcher) fail(value string) error {
	if w.panics {
		panic("cannot take " + value)
	}
	return errors.New("cannot take " + value)
}

func pointee(pointer any) reflect.Value { return reflect.ValueOf(pointer).Elem() }

func (w *watcher) Validate(name string, value any) error {
	seen := sighting{name, dump(pointee(value))}
	if w.validated = append(w.validated, seen); seen == w.invalid {
		return w.fail(seen.value)
	}
	return nil
}

func (w *watcher) Judge(name string, value any) (bool, error) {
	seen := sighting{name, dump(pointee(value))}
	if w.judged = append(w.judged, seen); seen == w.unjudgeable {
		return false, w.fail(seen.value)
	}
	return seen == w.risky, nil
}

func (w *watcher) Inject(name string, target any) {
	w.trial.inject(w.trial.injections[name], w.tenant, pointee(target))
}

func (w *watcher) Preview(args any) (string, error) {
	w.previewed = pointee(args)
	return dump(w.previewed), nil
}

func (w *watcher) Run(args any) error {
	if w.args = pointee(args); w.toolFails {
		return w.fail(dump(w.args))
	}
	return nil
}

// inject gives v the value that a tenant has for an injection.
func (t *guardTrial) inject(in *shape.Injection, tenant uint64, v reflect.Value) {
	name := fnv.New64()
	name.Write([]byte(in.Name))
	sampler := &shape.Sampler{Rand: rand.New(rand.NewPCG(tenant, name.Sum64()))}
	t.reference().decode(in.Type, sampler.Value(in.Type), v)
}
