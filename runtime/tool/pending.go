package tool

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"math/rand/v2"
	"strconv"
	"time"
)

const pendingVersion = 1

// Pending is a call that waits for approval. Store all of it, as JSON or in any
// other way, and hand it to [Dispatcher.Resume] or [Dispatcher.Decline], in this
// process or another.
//
// Whoever can write a Pending can approve any call: its checksum catches
// accidents, and is no signature. Keep it where callers cannot change it, or sign
// it. Making sure that it is resumed only once is also the application's job.
type Pending struct {
	Version   int       `json:"version"` // of this format; every later release reads it
	ID        string    `json:"id"`      // unique, to store it under and to use it once; not a secret
	CallID    string    `json:"call_id"`
	Tool      string    `json:"tool"`
	Arguments string    `json:"arguments"` // JSON, after repairs and defaults: what to show the person
	Principal string    `json:"principal"`
	Expires   time.Time `json:"expires"`
	Schema    string    `json:"schema"`   // a digest of the tool's input schema
	Checksum  string    `json:"checksum"` // a digest of all the above
}

// ApprovalTTL is how long a [Pending] can be resumed. The default is an hour.
func ApprovalTTL(d time.Duration) Option {
	return func(c *config) { c.approvalTTL = positive("ApprovalTTL", d) }
}

func (a *attempt) pending(ctx context.Context) *Pending {
	p := &Pending{
		Version:   pendingVersion,
		ID:        strconv.FormatUint(rand.Uint64(), 36) + "-" + strconv.FormatUint(rand.Uint64(), 36), // crypto/rand imports reflect.
		CallID:    a.id,
		Tool:      a.name,
		Arguments: a.rewritten(a.tool, a.input),
		Principal: Principal(ctx),
		// Milliseconds survive any database.
		Expires: time.Now().Add(a.approvalTTL).UTC().Truncate(time.Millisecond),
		Schema:  digest(a.tool.InputSchema),
	}
	p.Checksum = p.checksum()
	return p
}

func (p *Pending) checksum() string {
	return digest(strconv.Itoa(p.Version), p.ID, p.CallID, p.Tool, p.Arguments, p.Principal,
		strconv.FormatInt(p.Expires.UnixMilli(), 10), p.Schema)
}

func digest(fields ...string) string {
	hash := sha256.New()
	for _, field := range fields {
		hash.Write([]byte(strconv.Itoa(len(field)) + ":" + field))
	}
	return base64.RawURLEncoding.EncodeToString(hash.Sum(nil))
}

// Resume runs a call that has been approved. It repeats every step but the
// approval, and denies the call if p was changed, has expired, or was made for
// another principal or another version of the tool's schema.
func (d *Dispatcher) Resume(ctx context.Context, p Pending) Result {
	return d.answer(ctx, p, d.mismatch(ctx, &p))
}

// Decline returns the denial of a call that was not approved, and shows it to
// middleware. The reason, which may be empty, reaches the model.
func (d *Dispatcher) Decline(ctx context.Context, p Pending, reason string) Result {
	return d.answer(ctx, p, cmp.Or(reason, "it was not approved."))
}

func (d *Dispatcher) answer(ctx context.Context, p Pending, denial string) (result Result) {
	a := attempt{Dispatcher: d, pendingID: p.ID, approved: denial == ""}
	if t := d.byName[p.Tool]; t != nil && !a.approved {
		a.veto = t.denied(denial, nil)
	}
	a.dispatch(ctx, &Call{ID: p.CallID, Name: p.Tool, Arguments: []byte(p.Arguments)}, &result)
	return result
}

// mismatch returns why p cannot be resumed, or "".
func (d *Dispatcher) mismatch(ctx context.Context, p *Pending) string {
	switch t := d.byName[p.Tool]; {
	case p.Version != pendingVersion:
		return "its approval has format version " + strconv.Itoa(p.Version) + ", which this program does not know."
	case p.Checksum != p.checksum():
		return "its approval was changed after it was asked for."
	case p.Principal != Principal(ctx):
		return "its approval was asked for by someone else."
	case !time.Now().Before(p.Expires):
		return "its approval has expired."
	case t == nil || t.Name != p.Tool || p.Schema != digest(t.InputSchema):
		return "the tool has changed since approval was asked for."
	}
	return ""
}
