package temporaltool

import (
	"strconv"
	"strings"

	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/tool"
)

// How this release shares histories and task queues with the first, which knows neither stores nor resets.

// upgrade reports whether the workflow may now decide otherwise than the first release would. It may
// not while it replays a task that the first release completed. Call it only where the two would differ.
func (s *state) upgrade(ctx workflow.Context) bool {
	if s.upgraded {
		return true
	}
	// The SDK keeps its first reply for each change ID, but a run that began on the first release may upgrade later.
	s.upgradeTries++
	if workflow.GetVersion(ctx, "toolgen_upgrade_"+strconv.Itoa(s.upgradeTries), workflow.DefaultVersion, 1) == 1 {
		// The first release would skip a version marker, and go on by its own rules. At this one it fails its task.
		workflow.SideEffect(ctx, func(workflow.Context) any { return nil })
		s.upgraded = true
	}
	return s.upgraded
}

// storedMark starts the Checksum of a Pending that a store holds. A worker of the first release would run its call and leave
// the record waiting, to be run again. The mark makes it deny the call, and survives its workflow code, as a new field would not.
const storedMark = "stored:"

func isStored(p *tool.Pending) bool { return strings.HasPrefix(p.Checksum, storedMark) }

func unmarked(p *tool.Pending) *tool.Pending {
	p = new(*p)
	p.Checksum = strings.TrimPrefix(p.Checksum, storedMark)
	return p
}

func needsThisRelease(p *tool.Pending) bool { return isStored(p) || p.Version > 2 }

// forWorker returns r as it is sent. A worker of the first release hands back an answer that it would get wrong, since it sees a
// call of a tool that it lacks. A replay does not compare inputs, so this one may depend on the run's ID, which a reset changes.
func (r request) forWorker(ctx workflow.Context) request {
	if p := r.Pending; p != nil && (needsThisRelease(p) || r.followsReset(workflow.GetInfo(ctx).WorkflowExecution.RunID)) {
		r.Call, r.Pending, r.NewPending = &call{}, nil, p
	}
	return r
}

// received undoes forWorker, and takes off the storedMark.
func (r request) received() (_ request, stored bool) {
	if r.NewPending != nil {
		r.Pending = r.NewPending
	}
	if r.Pending != nil {
		stored = isStored(r.Pending)
		r.Pending = unmarked(r.Pending)
	}
	return r, stored
}
