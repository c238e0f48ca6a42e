package tool

import (
	"encoding/base64"
	"errors"
	"strconv"
	"time"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// The JSON in a Record's Data. Every later release must read it: see testdata/record1.

const recordVersion = 1

// textField is a string of a struct, and its key in JSON.
type textField struct {
	key   string
	value *string
}

// timeField is the same for a time.
type timeField struct {
	key   string
	value *time.Time
}

func (a *Approval) textFields() []textField {
	return []textField{{"state", (*string)(&a.State)}, {"reviewer", &a.Reviewer}}
}

func (a *Approval) timeFields() []timeField {
	return []timeField{{"asked", &a.Asked}, {"answered", &a.Answered}, {"finished", &a.Finished}}
}

func (e *Error) textFields() []textField {
	return []textField{{"kind", (*string)(&e.Kind)}, {"message", &e.Message}}
}

func (p *Problem) textFields() []textField {
	return []textField{{"path", &p.Path}, {"message", &p.Message}}
}

func (p *Part) textFields() []textField {
	return []textField{{"kind", (*string)(&p.Kind)}, {"text", &p.Text}, {"name", &p.Name}, {"mime_type", &p.MIMEType}}
}

// nextRecord returns a as the revision after the stored one.
func (a *Approval) nextRecord() Record {
	p := &a.Pending
	pending := writeFields(p.textFields(), timeField{"expires", &p.Expires}).Set("version", jsontree.NewInt(p.Version))
	data := writeFields(a.textFields(), a.timeFields()...).Set("version", jsontree.NewInt(recordVersion)).Set("pending", pending)
	if a.Outcome != nil {
		data.Set("outcome", writeOutcome(a.Outcome))
	}
	return Record{ID: p.ID, Revision: a.revision + 1, Waiting: !a.isAnswered(), Expires: p.Expires, Data: data.String()}
}

func decodeRecord(r Record) (Approval, error) {
	a := Approval{revision: r.Revision}
	p := &a.Pending
	data, err := jsontree.Parse(r.Data)
	if version := data.GetText("version"); err == nil && version != strconv.Itoa(recordVersion) {
		err = errors.New("it has format version " + strconv.Quote(version) + ", which this program does not know")
	}
	if err == nil {
		p.Version, _ = strconv.Atoi(data.Get("pending").GetText("version")) // Resume denies a version of 0.
		err = errors.Join(
			readFields(data, a.textFields(), a.timeFields()...),
			readFields(data.Get("pending"), p.textFields(), timeField{"expires", &p.Expires}),
		)
	}
	if err == nil && a.State == "" {
		err = errors.New("it has no state")
	}
	if outcome := data.Get("outcome"); err == nil && outcome != nil {
		a.Outcome, err = readOutcome(outcome, p)
	}
	switch {
	case err != nil:
		return Approval{}, errors.Join(errors.New("tool: the record "+strconv.Quote(r.ID)+" cannot be read"), err)
	case a.State == StateWaiting && p.expired():
		a.State = StateExpired
	}
	return a, nil
}

// writeOutcome has a result's JSON in a string, so that no depth of nesting can keep the record from being read.
func writeOutcome(r *Result) *jsontree.Value {
	json := string(r.JSON())
	outcome := writeFields([]textField{{"json", &json}})
	if r.text != nil && r.text.err == r.Err {
		outcome.Set("text", jsontree.NewString(r.text.text))
	}
	if e := r.Err; e != nil {
		problems := jsontree.NewArray(lists.Map(e.Problems, func(p Problem) *jsontree.Value { return writeFields(p.textFields()) })...)
		return outcome.Set("error", writeFields(e.textFields()).
			Set("problems", problems).Set("may_have_taken_effect", jsontree.NewBool(e.MayHaveTakenEffect)))
	}
	content := jsontree.NewArray()
	for _, part := range r.content {
		data := base64.StdEncoding.EncodeToString(part.Data)
		item := writeFields(append(part.textFields(), textField{"data", &data}))
		if part.forClient {
			item.Set("for_client", jsontree.NewBool(true))
		}
		content.Items = append(content.Items, item)
	}
	return outcome.Set("content", content)
}

func readOutcome(outcome *jsontree.Value, p *Pending) (*Result, error) {
	r := &Result{ID: p.CallID, Name: p.Tool, CalledAs: p.calledAs()}
	if json := outcome.GetText("json"); json != "" {
		r.json = []byte(json)
	}
	if e := outcome.Get("error"); e != nil {
		r.Err = &Error{MayHaveTakenEffect: e.GetText("may_have_taken_effect") == "true"}
		readTexts(e, r.Err.textFields())
		for _, item := range e.GetItems("problems") {
			var problem Problem
			readTexts(item, problem.textFields())
			r.Err.Problems = append(r.Err.Problems, problem)
		}
	}
	for _, item := range outcome.GetItems("content") {
		part := Part{forClient: item.GetText("for_client") == "true"}
		readTexts(item, part.textFields())
		if data := item.GetText("data"); data != "" {
			var err error
			if part.Data, err = base64.StdEncoding.DecodeString(data); err != nil {
				return nil, err
			}
		}
		r.content = append(r.content, part)
	}
	if text := outcome.Get("text"); text != nil {
		*r = r.WithText(text.Text)
	}
	return r, nil
}

// writeFields leaves out those that are zero.
func writeFields(texts []textField, times ...timeField) *jsontree.Value {
	object := jsontree.NewObject()
	for _, f := range texts {
		if *f.value != "" {
			object.Set(f.key, jsontree.NewString(*f.value))
		}
	}
	for _, f := range times {
		if !f.value.IsZero() {
			object.Set(f.key, jsontree.NewString(f.value.UTC().Format(time.RFC3339Nano)))
		}
	}
	return object
}

func readTexts(object *jsontree.Value, texts []textField) {
	for _, f := range texts {
		*f.value = object.GetText(f.key)
	}
}

func readFields(object *jsontree.Value, texts []textField, times ...timeField) (err error) {
	readTexts(object, texts)
	for _, f := range times {
		if text := object.GetText(f.key); text != "" {
			if *f.value, err = time.Parse(time.RFC3339Nano, text); err != nil {
				return err
			}
		}
	}
	return nil
}
