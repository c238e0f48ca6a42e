package temporaltool

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"

	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/tool"
)

// fitResults replaces results until the rest are within MaxTurnBytes, since a workflow sends them on in one
// payload. The largest go first, and reads before writes: a read can be made again, but a write's result is lost.
func (b *batch) fitResults(ctx workflow.Context) {
	sizes, total := make(map[*job]int, len(b.jobs)), 0
	for _, j := range b.jobs {
		sizes[j] = sizeForModel(j.outcome.result())
		total += sizes[j]
	}
	if total <= b.MaxTurnBytes || !b.upgrade(ctx) {
		return
	}
	reason := fmt.Sprintf("the results of this turn take %d bytes, past the limit of %d", total, b.MaxTurnBytes)
	jobs := slices.Clone(b.jobs)
	slices.Reverse(jobs) // Of equal results, the first is kept.
	slices.SortStableFunc(jobs, func(x, y *job) int { return cmp.Compare(sizes[y], sizes[x]) })
	// A read that is no more than its share is not worth losing.
	isLargeRead := func(j *job) bool { return !j.step.Writes && sizes[j] > b.MaxTurnBytes/len(jobs) }
	for _, anyResult := range []bool{false, true} {
		for _, j := range jobs {
			if total <= b.MaxTurnBytes || anyResult == isLargeRead(j) {
				continue
			}
			short := outcome{Name: j.outcome.Name, Err: unsendable(j.outcome.Name, j.step, reason)}
			if j.outcome.Err != nil {
				short.Err = shortened(j.outcome.Err)
			}
			if saved := sizes[j] - sizeForModel(short.result()); saved > 0 {
				j.outcome, total = &short, total-saved
			}
		}
	}
}

// sizeForModel is about what a result takes in a provider's message. Histories depend on it, so it must never change.
func sizeForModel(result tool.Result) int {
	size := encodedSize(result.Text())
	for _, part := range result.Content() {
		size += base64.StdEncoding.EncodedLen(len(part.Data))
	}
	return size
}
