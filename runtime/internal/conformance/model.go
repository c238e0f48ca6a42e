package conformance

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// model makes the conversation's calls, until a request has their results.
type model struct {
	*Conversation
	api api
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // The check has canceled the run.
	}
	request, err := jsontree.Parse(string(body))
	if !assert.NoError(m.t, err) {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	m.mu.Lock()
	defer m.mu.Unlock()
	m.lastRequest = request
	if m.tools == nil {
		m.tools = find(request, isTool)
		_, _ = io.WriteString(w, cmp.Or(m.script, m.reply()))
		return
	}
	m.latest = nil
	for _, node := range find(request, m.api.isResult) {
		m.latest = append(m.latest, m.api.read(node))
	}
	if m.results == nil {
		m.results = m.latest
	}
	fmt.Fprintf(w, m.api.reply, m.api.ended, m.api.text)
}

func (m *model) reply() string {
	calls := make([]string, len(m.Calls))
	for i, call := range m.Calls {
		calls[i] = fmt.Sprintf(m.api.call, call.ID, call.Name, call.Arguments)
	}
	reason := m.api.called
	if m.cutOff {
		reason = m.api.cutOff
	}
	return fmt.Sprintf(m.api.reply, reason, fmt.Sprintf(m.api.calls, strings.Join(calls, ",")))
}

// find returns the outermost values in v that match.
func find(v *jsontree.Value, match func(*jsontree.Value) bool) (found []*jsontree.Value) {
	if match(v) {
		return []*jsontree.Value{v}
	}
	for _, item := range v.Items {
		found = append(found, find(item, match)...)
	}
	for _, member := range v.Members {
		found = append(found, find(member.Value, match)...)
	}
	return found
}

func isTool(v *jsontree.Value) bool { return v.Get("name") != nil && v.Get("description") != nil }

// received is a call's result as the model reads it.
type received struct {
	id, name      string // name only where the API pairs by it
	text          string
	media         []string // the bytes of each attachment
	failed        bool
	protocolError bool
}

// add takes the text and the media out of content: a string, or blocks in the shape of any API.
func (a received) add(content *jsontree.Value) received {
	if content == nil {
		return a
	}
	if content.Kind == jsontree.String {
		a.text += content.Text + "\n"
	}
	for _, item := range content.Items {
		a = a.add(item)
	}
	for _, member := range content.Members {
		switch value := member.Value; {
		case member.Key == "json":
			a.text += value.String() + "\n"
		case member.Key == "text" || member.Key == "tool_name" || value.Kind != jsontree.String:
			a = a.add(value)
		case slices.Contains([]string{"data", "bytes", "blob", "image_url", "file_data"}, member.Key):
			data, _ := base64.StdEncoding.DecodeString(value.Text[strings.Index(value.Text, ",")+1:]) // It may be a data URL.
			a.media = append(a.media, string(data))
		}
	}
	a.failed = a.failed || strings.HasPrefix(a.text, "Error: ")
	return a
}
