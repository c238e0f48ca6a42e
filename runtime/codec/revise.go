package codec

import "github.com/toolgen/toolgen/internal/wire"

// Revise is for adapters, not for generated code. It runs read, which reads a call's arguments from r and checks them
// by a schema of its own. read is given their size, and a channel that is closed when the call ends. Revise returns the
// report's JSON, and makes its repairs and problems the call's. A Failure abandons the call, with that as its one problem.
//
// A null that is read as absent is listed as a repair, since the tool is not ours, and may tell the two apart.
func Revise(r *Reader, read func(size int, done <-chan struct{}) wire.Report) []byte {
	r.peek()
	start := r.pos
	if r.hasProperties() {
		return reviseWithProperties(r, read)
	}
	r.listsNulls = true
	report := read(len(r.data), r.options.Done)
	r.listsNulls = false
	if r.poll(); report.Failure != nil {
		r.stop(&wire.Report{}, report.Failure.Error())
	}
	for _, repair := range report.Repairs {
		if r.repairs++; r.repairs <= wire.MaxRepairs {
			r.notes = append(r.notes, note{Note: repair, kind: repairNote})
		}
	}
	for _, problem := range report.Problems {
		if r.problems++; !r.full() {
			r.notes = append(r.notes, note{Note: problem, kind: problemNote})
		}
	}
	if report.Repairs != nil {
		r.replace(start, report.JSON)
	}
	return []byte(report.JSON)
}

// sendable returns which of an object's properties a model may send, for a message that names them.
func (r *Reader) sendable(own []Property) []Property {
	if r.revising == nil || r.depth != 1 {
		return own
	}
	return newOuterRules(r.revising, &ObjectRules{Properties: own}).sent.Properties
}

// reviseWithProperties gives read the arguments as the tool has them, since its schema knows nothing of what a deployment has changed.
func reviseWithProperties(r *Reader, read func(size int, done <-chan struct{}) wire.Report) (arguments []byte) {
	start, problems := r.pos, r.problems
	shown, valid := r.capture(forText, r.anyObject)
	if !valid {
		return nil
	}
	own := r.forTool(shown)
	r.revising = r.options.Properties
	r.withoutProperties(func() { r.within(own, func() { arguments = Revise(r, read) }) })
	r.revising = nil
	if r.problems == problems && !r.broken && r.recording != notRecording {
		r.replace(start, r.revisedAsShown(string(arguments), shown))
	}
	return arguments
}
