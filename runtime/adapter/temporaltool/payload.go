package temporaltool

import (
	"context"
	"encoding/json"
	"time"
	"unicode/utf8"

	"github.com/toolgen/toolgen/runtime/tool"
)

// What this file declares is recorded in histories, and passes between workers of
// different releases. Add only fields whose zero value means what was meant before.

const (
	definitionsActivity = "toolgen_definitions"
	planActivity        = "toolgen_plan"
	callActivity        = "toolgen_call"
)

// The types of the activities' errors.
const (
	errMissingTool   = "ToolNotOnWorker"
	errMissingStore  = "StoreNotOnWorker"
	errUnrecorded    = "AnswerNotRecorded"
	errNotRegistered = "ActivityNotRegisteredError" // the SDK's
	errPayloadSize   = "payloadSizeError"           // the SDK's, for a payload past the server's limit
)

// errAnswerRefused is the type of an update's error when its approval still waits.
const errAnswerRefused = "AnswerRefused"

type access struct {
	Principal string   `json:"principal,omitempty"`
	Scopes    []string `json:"scopes,omitempty"`
}

func (a access) grant(ctx context.Context) context.Context {
	return tool.WithScopes(tool.WithPrincipal(ctx, a.Principal), a.Scopes...)
}

type definitionsRequest struct {
	Access   access `json:"access"`
	MaxBytes int    `json:"max_bytes"`
}

// call is a [tool.Call].
type call struct {
	ID         string      `json:"id,omitempty"`
	Name       string      `json:"name"`
	Arguments  exactText   `json:"arguments,omitempty"`
	Caller     string      `json:"caller,omitempty"`
	Incomplete bool        `json:"incomplete,omitempty"`
	Refusal    *tool.Error `json:"refusal,omitempty"`
}

func (c call) toolCall() tool.Call {
	return tool.Call{
		ID: c.ID, Name: c.Name, Arguments: []byte(c.Arguments),
		Caller: c.Caller, Incomplete: c.Incomplete, Refusal: c.Refusal,
	}
}

// plan is all that a workflow knows of the dispatcher, for one turn.
type plan struct {
	Concurrency   int    `json:"concurrency"`
	HaltOnFailure bool   `json:"halt_on_failure,omitempty"`
	Steps         []step `json:"steps"`
}

// step is how one call is to be run.
type step struct {
	Key        string        `json:"key"`
	Tool       string        `json:"tool,omitempty"`       // empty if unknown
	Writes     bool          `json:"writes,omitempty"`     // it runs alone
	Repeatable bool          `json:"repeatable,omitempty"` // it is read-only or idempotent
	Timeout    time.Duration `json:"timeout,omitempty"`
}

// changes reports whether a run of the tool that did not finish may have taken effect.
func (s step) changes() bool { return s.Writes && !s.Repeatable }

// request asks a worker to dispatch Call, or else to answer Pending.
type request struct {
	Call     *call         `json:"call,omitempty"`
	Pending  *tool.Pending `json:"pending,omitempty"`
	Approved bool          `json:"approved,omitempty"`
	Reason   string        `json:"reason,omitempty"` // why it is not
	Reviewer string        `json:"reviewer,omitempty"`
	Run      string        `json:"run,omitempty"` // the run of the workflow that asked for approval

	NewPending *tool.Pending `json:"new_pending,omitempty"` // in place of Pending; see forWorker

	Access   access `json:"access"`
	Step     step   `json:"step"`
	Attempts int32  `json:"attempts"`
	MaxBytes int    `json:"max_bytes"`

	// CanResend says that if this worker lacks the tool, the workflow will send the request again.
	CanResend bool `json:"can_resend,omitempty"`
}

// outcome is a [tool.Result].
type outcome struct {
	Name    string        `json:"name,omitempty"`
	JSON    exactText     `json:"json,omitempty"`
	Content tool.Content  `json:"content,omitempty"`
	Text    string        `json:"text,omitempty"` // only where the other fields do not give it
	Err     *tool.Error   `json:"error,omitempty"`
	Repairs []tool.Repair `json:"repairs,omitempty"`

	// ClientContent is apart from Content, all of which an older workflow sends to the model.
	ClientContent tool.Content `json:"client_content,omitempty"`

	Pending     *tool.Pending `json:"pending,omitempty"`
	ApprovalTTL time.Duration `json:"approval_ttl,omitempty"`
	Forwarded   *tool.Pending `json:"forwarded,omitempty"` // one not to wait for, such as another dispatcher's

	// Run is the run of the workflow. It comes with a Pending, and after an answer that has no store and follows a reset.
	Run string `json:"run,omitempty"`

	// State is that of an approval's record after an answer. It is empty if there is no store, or that has failed.
	State tool.ApprovalState `json:"state,omitempty"`

	// What Err may not show, after a retry or because of middleware.
	Abandoned bool `json:"abandoned,omitempty"` // the tool may still be running
	Failed    bool `json:"failed,omitempty"`
}

// question is a call that waits for approval.
type question struct {
	Pending  *tool.Pending `json:"pending"`
	Deadline time.Time     `json:"deadline"`
	Run      string        `json:"-"`
	Refusal  string        `json:"refusal,omitempty"`   // of the latest answer
	WasReset bool          `json:"was_reset,omitempty"` // so the call may have run, and no store can tell
}

// pausedTurn is the State of a [Turn].
type pausedTurn struct {
	Version int          `json:"version"`
	Plan    plan         `json:"plan"`
	Calls   []pausedCall `json:"calls"`
}

const pausedTurnVersion = 1

type pausedCall struct {
	Sum      uint32    `json:"sum"`
	Outcome  *outcome  `json:"outcome,omitempty"`
	Question *question `json:"question,omitempty"`
}

// exactText is text that keeps every byte, so that invalid UTF-8 is refused by the
// dispatcher and not replaced on the way there. Valid text stays readable in the history.
type exactText string

type binaryText struct {
	Base64 []byte `json:"base64"`
}

func (t exactText) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(string(t)) {
		return json.Marshal(string(t))
	}
	return json.Marshal(binaryText{[]byte(t)})
}

func (t *exactText) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*string)(t))
	}
	var binary binaryText
	err := json.Unmarshal(data, &binary)
	*t = exactText(binary.Base64)
	return err
}

// encodedSize is the size of a payload, as Temporal's default converter encodes it.
func encodedSize(payload any) int {
	data, _ := json.Marshal(payload) // Every payload can be encoded.
	return len(data)
}
