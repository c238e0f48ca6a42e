package tool

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

const pendingVersion = 2

// Pending is a call that waits for approval. Store all of it, as JSON or in any
// other way, and hand it to [Dispatcher.Resume] or [Dispatcher.Decline], in this
// process or another.
//
// Whoever can write a Pending can approve any call: its checksum catches
// accidents, and is not a signature. Keep it where callers cannot change it, or sign
// it. [SingleUse] makes sure that it is answered only once.
type Pending struct {
	Version   int       `json:"version"` // of this format; every later release reads it
	ID        string    `json:"id"`      // unique, to store it under and to use it once; not a secret
	CallID    string    `json:"call_id"`
	Tool      string    `json:"tool"`
	Arguments string    `json:"arguments"` // as [Invocation.JSON] has them; show a person [Pending.Display]
	Principal string    `json:"principal"`
	Expires   time.Time `json:"expires"`
	Schema    string    `json:"schema"`   // a digest of the tool's input schema, without its descriptions, titles and examples
	Checksum  string    `json:"checksum"` // a digest of all the above

	// These are only passed on, and the checksum does not cover them.
	CalledAs string `json:"called_as,omitempty"` // for the [Result]; empty if the call named Tool
	Caller   string `json:"caller,omitempty"`    // from the [Call], for the [Invocation]
}

// ApprovalTTL is how long a [Pending] can be resumed. The default is an hour.
func ApprovalTTL(d time.Duration) Option {
	return func(c *config) { c.approvalTTL = positive("ApprovalTTL", d) }
}

func (c *callState) newPending(ctx context.Context) *Pending {
	p := &Pending{
		Version:   pendingVersion,
		ID:        strconv.FormatUint(rand.Uint64(), 36) + "-" + strconv.FormatUint(rand.Uint64(), 36), // crypto/rand imports reflect.
		CallID:    c.id,
		Caller:    c.caller,
		Tool:      c.name,
		Arguments: c.canonical(c.maxArgumentBytes),
		Principal: Principal(ctx),
		// Milliseconds survive any database.
		Expires: time.Now().Add(c.approvalTTL).UTC().Truncate(time.Millisecond),
		Schema:  c.tool.schemaDigest(pendingVersion),
	}
	if c.calledAs != c.name {
		p.CalledAs = c.calledAs
	}
	// However often middleware tries, one call has one approval to give.
	if first := *p; c.tries != nil && !c.tries.firstPending.CompareAndSwap(nil, &first) {
		p.ID, p.Expires = c.tries.firstPending.Load().ID, c.tries.firstPending.Load().Expires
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

// intact reports whether p is as a dispatcher made it, so far as a checksum can tell.
func (p *Pending) intact() bool { return p.hasKnownVersion() && p.Checksum == p.checksum() }

func (p *Pending) hasKnownVersion() bool { return p.Version >= 1 && p.Version <= pendingVersion }

// schemaDigest returns the Schema of a Pending of that version. Stored ones hold it, so it must never change.
func (t *preparedTool) schemaDigest(version int) string {
	if version == 1 {
		return digest(t.InputSchema)
	}
	t.digestOnce.Do(func() {
		text := t.InputSchema
		if schema, err := jsontree.Parse(text); err == nil {
			text = schemas.WithoutAnnotations(schema).String()
		}
		t.digest = digest(text)
	})
	return t.digest
}
