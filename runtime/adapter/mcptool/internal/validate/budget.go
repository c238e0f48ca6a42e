package validate

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"
)

// A step is about the work of applying one small schema to one small value.
const (
	baseSteps    = 400_000
	stepsPerByte = 2
	bytesPerStep = 128 // of text that is only copied, hashed or compared
)

var (
	errTooCostly = errors.New("it would take too long to check")
	errCanceled  = errors.New("it was not checked before the call ended")
)

// budget bounds all the work on one schema or value. The validator cannot be told to stop, so spend unwinds to run.
type budget struct {
	spent, limit int
	done         <-chan struct{}
}

type stopped struct{ why error }

// run does work on something of size bytes. It fails if that takes too many steps, or if done is closed.
func (b *budget) run(size int, done <-chan struct{}, work func()) (err error) {
	*b = budget{limit: baseSteps + stepsPerByte*size, done: done}
	defer func() {
		switch value := recover().(type) {
		case nil:
		case stopped:
			err = value.why
		default:
			panic(value)
		}
	}()
	work()
	return nil
}

// spend comes before the work that it counts.
func (b *budget) spend(steps int) {
	if steps > b.limit-b.spent {
		panic(stopped{errTooCostly})
	}
	b.spent += steps
	select {
	case <-b.done:
		panic(stopped{errCanceled})
	default:
	}
}

// stepsOver counts one look at a value, and not at those inside it.
func stepsOver(value any) int {
	switch value := value.(type) {
	case map[string]any:
		size := 0
		for name := range value {
			size += bytesPerStep/4 + len(name)
		}
		return size / bytesPerStep
	case []any:
		return len(value) / 4
	case string:
		return len(value) / bytesPerStep
	case json.Number:
		return 1 + digits(string(value))/8
	case float64:
		return 1 + digits(strconv.FormatFloat(value, 'g', -1, 64))/8
	}
	return 0
}

// The validator works in exact fractions, and would take long over even one number with more digits than this.
const (
	mostDigits = 400
	hugeNumber = "has too many digits, or too large an exponent"
)

// digits returns the greater of a number's length and its exponent.
func digits(number string) int {
	at := strings.IndexAny(number, "eE")
	if at < 0 {
		return len(number)
	}
	exponent, _ := strconv.ParseInt(number[at+1:], 10, 16) // It saturates.
	return max(len(number), int(exponent), -int(exponent))
}

// measure returns about how long a value's JSON is, and whether it has a huge number.
func measure(value any) (size int, huge bool) {
	add := func(inner any) {
		innerSize, innerHuge := measure(inner)
		size, huge = size+innerSize, huge || innerHuge
	}
	switch value := value.(type) {
	case map[string]any:
		for name, member := range value {
			add(name)
			add(member)
		}
	case []any:
		for _, item := range value {
			add(item)
		}
	case string:
		size = len(value)
	case json.Number:
		size, huge = len(value), digits(string(value)) > mostDigits
	}
	return size + len(`"",`), huge
}
