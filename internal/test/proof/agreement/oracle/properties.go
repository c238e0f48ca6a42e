package oracle

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
	"github.com/toolgen/toolgen/runtime/tool"
)

// checkCall holds Exact to the validator, and the default dispatcher to Exact.
func (t *trial) checkCall(text string) error {
	t.counts["calls"]++
	want, refusal, err := t.judge(text)
	if err != nil {
		return err
	}
	exact, lenient := t.call(t.exact, text), t.call(t.lenient, text)
	switch {
	case refusal != nil && exact.args != "":
		return fmt.Errorf("exact dispatch accepts what it should refuse: %w", refusal)
	case refusal == nil && exact.args == "":
		return fmt.Errorf("exact dispatch refuses valid arguments: %w", exact.Err)
	case exact.args == "" && exact.Err.Kind != tool.KindInvalidArguments, lenient.args == "" && lenient.Err.Kind != tool.KindInvalidArguments:
		return fmt.Errorf("a refusal is of the wrong kind: %w; %w", exact.Err, lenient.Err)
	case exact.args != want:
		return differ("the decoded value is wrong", exact.args, want)
	case exact.args == "" && lenient.args == "":
		return nil
	case exact.args == "":
		return t.checkRepaired(lenient)
	case lenient.args != want || len(lenient.Repairs) > 0:
		return differ(fmt.Sprint("default dispatch changes a valid call: ", lenient.Repairs, lenient.Err), lenient.args, want)
	}
	t.accepted = text
	return t.checkShown(lenient)
}

// judge returns a dump of the value that the arguments stand for, or why they are to be refused.
func (t *trial) judge(text string) (want string, refusal, err error) {
	if bare := strings.TrimSpace(text); bare == "" || bare == "null" {
		t.counts["exception: no arguments read as {}"]++
		text = "{}"
	}
	meant := withoutNulls(t.Args, text)
	refusal = shape.Validate(t.input, meant)
	if bySource := shape.Validate(t.expected, meant); (bySource == nil) != (refusal == nil) {
		return "", nil, differ("the schema does not say what the source says", fmt.Sprint(refusal), fmt.Sprint(bySource))
	}
	if refusal != nil {
		t.counts["calls refused by the validator"]++
		return "", refusal, nil
	}
	r := t.reference()
	value := r.new(t.Args)
	if r.refused = textException(text); r.refused == "" {
		r.decode(t.Args, text, value.Elem())
	}
	if r.refused != "" {
		t.counts["exception: "+string(r.refused)]++
		return "", errors.New(string(r.refused)), nil
	}
	t.counts["calls accepted"]++
	if strings.Contains(text, "null") && shape.Validate(t.input, text) != nil {
		t.counts["exception: null read as absent"]++
	}
	if want = dump(value); !r.departed {
		t.counts["calls compared whole with encoding/json"]++
		standard := r.new(t.Args)
		if err := json.Unmarshal([]byte(text), standard.Interface()); err != nil || dump(standard) != want {
			return "", nil, differ(fmt.Sprint("the reference decodes unlike encoding/json: ", err), want, dump(standard))
		}
	}
	return want, nil, nil
}

// checkRepaired is checkShown for a call that only the default dispatcher accepts.
func (t *trial) checkRepaired(repaired outcome) error {
	t.counts["calls repaired"]++
	if len(repaired.Repairs) == 0 {
		return errors.New("default dispatch accepts an invalid call, and lists no repair")
	}
	return t.checkShown(repaired)
}

// checkShown holds that what hooks see of the last lenient call is valid, and is what ran.
func (t *trial) checkShown(ran outcome) error {
	again, invalid := t.call(t.exact, t.recorded), shape.Validate(t.input, withoutNulls(t.Args, t.recorded))
	if again.meaning != ran.meaning || invalid != nil {
		return differ(fmt.Sprintf("Invocation.JSON is not what ran: %s: %v; %v", t.recorded, again.Err, invalid), again.meaning, ran.meaning)
	}
	return nil
}

// checkMistakes holds that mistakes with one reading change nothing.
func (t *trial) checkMistakes(clean, sloppy string) error {
	if clean == sloppy {
		return nil
	}
	t.counts["calls with mistakes"]++
	want, got := t.call(t.exact, clean), t.call(t.lenient, sloppy)
	if got.args != want.args {
		return differ(fmt.Sprint("repairs change the outcome: ", got.Err, want.Err), got.args, want.args)
	}
	if got.args == "" {
		return nil
	}
	return t.checkRepaired(got)
}

// checkResult has the tool return a random value.
func (t *trial) checkResult(noNils bool) error {
	if t.accepted == "" {
		return nil
	}
	t.counts["results"]++
	r := t.reference()
	value := r.new(t.Result)
	(&filler{Rand: t.rand, reference: *r, noNils: noNils}).fill(t.Result, value.Elem(), 0)
	if err := t.compareResult(r, value); err != nil {
		return fmt.Errorf("%w\nresult: %s", err, dump(value))
	}
	return nil
}

func (t *trial) compareResult(r *reference, value reflect.Value) error {
	want, out := r.encode(t.Result, value.Elem()), t.dispatch(t.exact, t.accepted, value)
	got := string(out.JSON())
	if r.failed {
		t.counts["results that cannot be encoded"]++
		if out.Err == nil || out.Err.Kind != tool.KindFailed {
			return differ("a result that cannot be encoded does not fail", out.Text(), "failed")
		}
		return nil
	}
	if got != want {
		return differ("the result is wrong", out.Text(), want)
	}
	if !r.departed {
		t.counts["results compared whole with encoding/json"]++
		if standard, err := marshal(value.Interface()); got != standard {
			return differ(fmt.Sprint("the result is unlike encoding/json's: ", err), got, standard)
		}
	}
	if err := shape.Validate(t.output, got); err != nil {
		return fmt.Errorf("the result %s does not satisfy its schema: %w", got, err)
	}
	return nil
}
