package tool

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"strconv"
	"strings"
	"time"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// The versions of a Pending. It has the older one unless it needs more, so that the last release can resume it.
const (
	plainVersion  = 2
	newestVersion = 3
)

// Pending is a call that waits for approval. Store all of it, as JSON or in any
// other way, and hand it to [Dispatcher.Resume] or [Dispatcher.Decline], in this
// process or another.
//
// With [KeepApprovals], a Pending cannot be forged, and runs at most once. Without it, whoever
// can write a Pending can approve any call: its checksum catches accidents, and is not a signature.
// Its Arguments hold the call's secrets, so keep it as you would keep those.
type Pending struct {
	Version   int       `json:"version"` // of this format; every later release reads it
	ID        string    `json:"id"`      // unique, to store it under and to use it once; not a secret
	CallID    string    `json:"call_id"`
	Tool      string    `json:"tool"`
	Arguments string    `json:"arguments"` // canonical JSON, with any secrets; show a person [Pending.Display]
	Principal string    `json:"principal"`
	Expires   time.Time `json:"expires"`
	Schema    string    `json:"schema"` // a digest of the tool's input schema, without its descriptions, titles and examples

	Bound   string `json:"bound,omitempty"`   // the injected and fixed values that the approval is bound to, as a JSON object
	Preview string `json:"preview,omitempty"` // from the tool's preview function, as visible plain text; show it beside Display, never in its place
	Secrets string `json:"secrets,omitempty"` // where Arguments has secrets, and what Display shows for each

	Checksum string `json:"checksum"` // a digest of all the above

	// These are only passed on, and the checksum does not cover them.
	CalledAs string `json:"called_as,omitempty"` // for the [Result]; empty if the call named Tool
	Caller   string `json:"caller,omitempty"`    // from the [Call], for the [Invocation]

	// Via names the tools, if any, that have passed this Pending on from another dispatcher. Resume it only on that one,
	// where its result has the ID and the name of the inner call.
	Via string `json:"via,omitempty"`
}

// ApprovalTTL is how long a [Pending] can be resumed. The default is an hour.
func ApprovalTTL(d time.Duration) Option {
	return func(c *config) { c.approvalTTL = positive("ApprovalTTL", d) }
}

func (c *callState) newPending(ctx context.Context, id, preview string) *Pending {
	p := &Pending{
		Version:   plainVersion,
		ID:        id,
		CallID:    c.id,
		Caller:    c.caller,
		Tool:      c.name,
		Arguments: c.canonical(c.maxArgumentBytes),
		Bound:     c.bound,
		Preview:   preview,
		Principal: Principal(ctx),
		Expires:   time.Now().Add(c.approvalTTL).UTC().Truncate(time.Millisecond), // Milliseconds survive any database.
		Schema:    c.tool.schemaDigest(plainVersion),
	}
	if c.tool.options.HasSecrets {
		p.Secrets = formatSecrets(c.findSecrets(p.Arguments))
	}
	if p.needsVersion3() {
		p.Version = newestVersion
	}
	if c.calledAs != c.name {
		p.CalledAs = c.calledAs
	}
	p.Checksum = p.checksum()
	return p
}

// sinceVersion3 returns the fields that an older release would ignore.
func (p *Pending) sinceVersion3() []string { return []string{p.Bound, p.Preview, p.Secrets} }

func (p *Pending) needsVersion3() bool { return cmp.Or(p.sinceVersion3()...) != "" }

// textFields is for a Record, which cannot use encoding/json. Via is never stored.
func (p *Pending) textFields() []textField {
	return []textField{
		{"id", &p.ID}, {"call_id", &p.CallID}, {"tool", &p.Tool}, {"arguments", &p.Arguments}, {"principal", &p.Principal},
		{"schema", &p.Schema}, {"bound", &p.Bound}, {"preview", &p.Preview}, {"secrets", &p.Secrets}, {"checksum", &p.Checksum},
		{"called_as", &p.CalledAs}, {"caller", &p.Caller},
	}
}

func (p *Pending) checksum() string {
	fields := []string{
		strconv.Itoa(p.Version), p.ID, p.CallID, p.Tool, p.Arguments, p.Principal, strconv.FormatInt(p.Expires.UnixMilli(), 10), p.Schema,
	}
	if p.needsVersion3() || p.Version >= newestVersion {
		fields = append(fields, p.sinceVersion3()...)
	}
	return digest(fields...)
}

// pendingIn returns the Pending that e carries, or nil. If it comes from another dispatcher, name is added to its Via.
func (d *Dispatcher) pendingIn(name string, e *Error) *Pending {
	if e.pending != nil && e.pendingFrom != d {
		e.pending, e.pendingFrom = new(*e.pending), d
		e.pending.Via = strings.TrimSpace(e.pending.Via + " " + name)
	}
	return e.pending
}

func (p *Pending) isSameCall(other *Pending) bool {
	return p.Tool == other.Tool && p.Arguments == other.Arguments && p.Principal == other.Principal && p.Bound == other.Bound
}

func (p *Pending) calledAs() string { return cmp.Or(p.CalledAs, p.Tool) }

// expired goes by whole milliseconds, which is all of Expires that the checksum covers.
func (p *Pending) expired() bool { return time.Now().UnixMilli() >= p.Expires.UnixMilli() }

func digest(fields ...string) string {
	hash := sha256.New()
	for _, field := range fields {
		hash.Write([]byte(strconv.Itoa(len(field)) + ":" + field))
	}
	return base64.RawURLEncoding.EncodeToString(hash.Sum(nil))
}

// intact reports whether p is as a dispatcher made it, so far as a checksum can tell.
func (p *Pending) intact() bool { return p.hasKnownVersion() && p.Checksum == p.checksum() }

func (p *Pending) hasKnownVersion() bool { return p.Version >= 1 && p.Version <= newestVersion }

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
